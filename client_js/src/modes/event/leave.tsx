import { say } from "../../text/modes/event.ts";
import { Button, Question, useSession } from "../../ui/index.ts";
import { useEvent } from "./following.ts";

export function LeaveQuestion({ onClose }: { onClose: () => void }) {
  const followed = useEvent();
  const racing = useSession().membership.seat?.status === "racing";
  const when = racing ? "racing" : followed.event?.phase === "entry" ? "entry" : "later";
  const leave = () => {
    followed.leave();
    onClose();
  };
  return (
    <Question title={say.leaveQuestion} text={say.leaveWarnings[when]} onClose={onClose}>
      <Button look="wide" label={say.leave} onClick={leave} />
      <Button look="primary wide" label={say.stay} onClick={onClose} />
    </Question>
  );
}
