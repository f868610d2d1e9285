// The little of Colyseus's protocol that carries our frames. Its own client would be larger than the engine's.

/** From the room, with a token for coming back. The page answers with this byte alone. */
export const JOIN_ROOM = 10;
const ROOM_DATA_BYTES = 17;
const MESSAGE_TYPE = 0;

/** What `/matchmake` answers: one of Colyseus's seat reservations. */
export interface Seat {
  readonly processId?: string;
  readonly roomId: string;
  readonly sessionId: string;
  readonly publicAddress?: string;
  readonly reconnectionToken?: string;
}

export function wrap(frame: Uint8Array): Uint8Array<ArrayBuffer> {
  const message = new Uint8Array(2 + frame.length);
  message[0] = ROOM_DATA_BYTES;
  message[1] = MESSAGE_TYPE;
  message.set(frame, 2);
  return message;
}

/** The frame in a message, if it has one. */
export const unwrap = <Bytes extends ArrayBufferLike>(message: Uint8Array<Bytes>) =>
  message[0] === ROOM_DATA_BYTES && message[1] === MESSAGE_TYPE ? message.subarray(2) : undefined;

export const tokenIn = (joined: Uint8Array) => new TextDecoder().decode(joined.subarray(2, 2 + joined[1]));
