import { decode, encode } from "@msgpack/msgpack";
import type { ClientMessage, ServerMessage } from "../protocol/index.ts";

export interface TransportListener {
  opened(): void;
  receive(message: ServerMessage): void;
  /** `replaced`: the server closed it because a newer connection has the seat. */
  closed(replaced: boolean): void;
}

export interface Channel {
  /** A message sent before the channel has opened is dropped. */
  send(message: ClientMessage): void;
  /** The listener hears nothing after this. */
  close(): void;
}

/** Opens a channel to whatever plays the server's part. It must not answer within a call. */
export type Transport = (listener: TransportListener) => Channel;

const SEAT_TAKEN = 4001;

/**
 * Firefox holds back each new WebSocket for longer, up to a minute, after every one that fails. So
 * once one has been lost, the next is opened only when `probeUrl` shows that the server is there.
 */
export function webSocketTransport(url: string, probeUrl: string): Transport {
  let doubtful = false;
  return (listener) => {
    const closing = new AbortController();
    const { signal } = closing;
    let socket: WebSocket | undefined;

    function open(): void {
      doubtful = true;
      socket = new WebSocket(url, "rainbow.v1");
      socket.binaryType = "arraybuffer";
      socket.onopen = () => {
        doubtful = false;
        listener.opened();
      };
      socket.onmessage = (event) => listener.receive(decode(event.data) as ServerMessage);
      socket.onclose = (event) => {
        doubtful = true;
        listener.closed(event.code === SEAT_TAKEN);
      };
    }

    async function probe(): Promise<void> {
      const request = { method: "HEAD", cache: "no-store", redirect: "manual", signal } as const;
      const answer = await fetch(probeUrl, request).catch(() => null);
      if (signal.aborted) return;
      // A proxy answers 5xx for a server that is down. One that hides this path says nothing of it.
      if (answer && answer.status < 500) open();
      else listener.closed(false);
    }

    if (doubtful) probe();
    else open();
    return {
      send: (message) => socket?.readyState === WebSocket.OPEN && socket.send(encode(message)),
      close() {
        closing.abort();
        if (!socket) return;
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
      },
    };
  };
}
