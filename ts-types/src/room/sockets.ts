// A WebSocket as a room's connection.
import type { WebSocket } from "ws";
import type { StepwellError } from "../errors.ts";
import { REFUSED } from "../transport/websocket.ts";

/** The room holds back from a page that does not acknowledge. This stops one that does so without reading. */
const MAX_BUFFERED_BYTES = 16 * 1024 * 1024;
/** What the WebSocket protocol allows. */
const MAX_REASON_BYTES = 123;

export function closeWith(socket: WebSocket, error?: StepwellError): void {
  if (!error) return socket.close();
  const reason = new Uint8Array(MAX_REASON_BYTES);
  // A panic's message starts with its place in the source, and ends with what happened.
  const text = `${error.code}: ${error.message.split("\n").at(-1)}`;
  socket.close(REFUSED, Buffer.from(reason.subarray(0, new TextEncoder().encodeInto(text, reason).written)));
}

export function sendOn(socket: WebSocket, message: Uint8Array): void {
  if (socket.bufferedAmount > MAX_BUFFERED_BYTES) socket.terminate();
  else socket.send(message);
}
