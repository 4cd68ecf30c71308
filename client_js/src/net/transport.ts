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

export function webSocketTransport(url: string): Transport {
  return (listener) => {
    const socket = new WebSocket(url, "rainbow.v1");
    socket.binaryType = "arraybuffer";
    socket.onopen = () => listener.opened();
    socket.onmessage = (event) => listener.receive(decode(event.data) as ServerMessage);
    socket.onclose = (event) => listener.closed(event.code === SEAT_TAKEN);
    return {
      send: (message) => socket.readyState === WebSocket.OPEN && socket.send(encode(message)),
      close() {
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
      },
    };
  };
}
