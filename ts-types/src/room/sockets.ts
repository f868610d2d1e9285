// A WebSocket as a room's connection.
import type { WebSocket } from "ws";
import type { StepwellError } from "../errors.ts";
import type { Transport } from "../transport/transport.ts";
import { REFUSED } from "../transport/websocket.ts";

/** The room holds back from a page that does not acknowledge. This stops one that does so without reading. */
const MAX_BUFFERED_BYTES = 16 * 1024 * 1024;
/** What the WebSocket protocol allows. */
const MAX_REASON_BYTES = 123;

export function refuse(socket: WebSocket, { code, message }: StepwellError): void {
  const reason = new Uint8Array(MAX_REASON_BYTES);
  // A panic's message starts with its place in the source, and ends with what happened.
  const { written } = new TextEncoder().encodeInto(`${code}: ${message.split("\n").at(-1)}`, reason);
  socket.close(REFUSED, Buffer.from(reason.subarray(0, written)));
}

export function transportOf(socket: WebSocket): Transport {
  return {
    send: (frame) => (socket.bufferedAmount > MAX_BUFFERED_BYTES ? socket.terminate() : socket.send(frame)),
    close: (error) => (error ? refuse(socket, error) : socket.close()),
  };
}
