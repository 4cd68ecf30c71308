import { lookUp, refusalText } from "../../text/index.ts";
import { say } from "../../text/modes/event.ts";
import { Button, MessagePage, useDelayed } from "../../ui/index.ts";
import { EntrantPage } from "./entrant-page.tsx";
import { useEvent } from "./following.ts";
import { Console } from "./organiser/console.tsx";
import { Projector } from "./projector/page.tsx";

/** Any page that follows an event. Those below it are drawn only once there is an `event`. */
export function FollowedPage() {
  const { event, address } = useEvent();
  if (!event) return <NoEvent />;
  if (address?.view === "projector") return <Projector />;
  return event.keys && address?.view === "main" ? <Console /> : <EntrantPage event={event} />;
}

function NoEvent() {
  const followed = useEvent();
  const { refusal } = followed;
  const slow = useDelayed(true, 600);
  if (!refusal) return slow && <MessagePage {...say.finding} />;
  const badKey = refusal.reason === "wrong_key" || refusal.reason === "key_changed";
  const goOn = () => followed.goOnWithoutKey();
  return (
    <MessagePage
      title={lookUp(say.refusals, refusal.reason) ?? say.refused}
      text={refusalText(refusal)}
    >
      {badKey && <Button look="primary large" label={say.withoutKey} onClick={goOn} />}
    </MessagePage>
  );
}
