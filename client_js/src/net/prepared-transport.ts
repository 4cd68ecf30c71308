import type { Transport } from "./transport.ts";

/** A transport whose channels, once the server is reached, run `prepare` before they open. */
export function preparedBy(prepare: () => Promise<void>, transport: Transport): Transport {
  return (listener) => {
    let wanted = true;
    const channel = transport({
      ...listener,
      opened: () => prepare().then(() => wanted && listener.opened()),
    });
    return {
      send: (message) => channel.send(message),
      close() {
        wanted = false;
        channel.close();
      },
    };
  };
}
