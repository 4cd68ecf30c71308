// What the page's parts share: the connection, and sending a request and showing how it went.
import { createContext } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import type { ClientMessage, OperatorView, Person } from "../../protocol/index.ts";
import { isolate, refusalText, section } from "../../text/index.ts";
import { Button, useSession } from "../../ui/index.ts";
import type { Failure, OperatorConnection } from "./connection.ts";

export const say = section("pages/operator");

export type ViewProps = { view: OperatorView };

export const Operator = createContext({} as OperatorConnection);

export const nameOf = ({ name }: Person): string => (name ? isolate(name) : say.deleted);

export const textOf = (failure: Failure) => (failure === "lost" ? say.lost : refusalText(failure));

/** `send` does nothing while an earlier call is unanswered, so a double tap acts once. */
export function useAction(onDone: () => void, onFault?: (text: string) => void) {
  const operator = useContext(Operator);
  const [fault, setFault] = useState<string | false>(false);
  const busy = useRef(false);
  async function send(...requests: ClientMessage[]): Promise<void> {
    if (busy.current) return;
    busy.current = true;
    const failure = await operator.act(...requests);
    busy.current = false;
    setFault(failure ? textOf(failure) : false);
    if (failure) onFault?.(textOf(failure));
    else onDone();
  }
  return { send, fault };
}

/** For a request that needs no question first. */
export function ActionButton({ request, ...rest }: Parameters<typeof Button>[0] & Sends) {
  const { notices } = useSession();
  const { send } = useAction(
    () => {},
    (text) => notices.show(text),
  );
  return <Button {...rest} onClick={() => send(request)} />;
}

type Sends = { request: ClientMessage };

export const Fault = ({ text }: { text: string | false }) => (
  <p class="fault" role="alert">
    {text}
  </p>
);

export const Name = ({ name }: { name: string | null }) => (
  <bdi class="name" translate={!name}>
    {name ?? say.deleted}
  </bdi>
);
