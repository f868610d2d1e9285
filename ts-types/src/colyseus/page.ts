// `stepwell/colyseus/page`: a page's way into the rooms of `serveColyseus`.
import { checkKeys, StepwellError, wrongArgument } from "../errors.ts";
import type { Connect, Route, Transport, TransportListener } from "../transport/transport.ts";
import { connectWebSocket } from "../transport/websocket.ts";
import { JOIN_ROOM, type Seat, tokenIn, unwrap, wrap } from "./wire.ts";

export interface MatchmakeOptions {
  /** Joins the one room with this id, if `openOnJoin` allows it. With none, any room that has a free seat. */
  readonly roomId?: string;
}

/** For `joinRoom({ connect })` and `<Game room>`. `url` leads to any of the processes, or to their proxy. */
export function matchmake(url: string | URL, options: MatchmakeOptions = {}): Route {
  checkKeys("matchmake", options, ["roomId"]);
  const { roomId = "" } = options;
  if (typeof roomId !== "string") throw wrongArgument("roomId", "text", roomId);
  return { address: `${String(url)} ${roomId}`, forPage: () => connectThrough(entranceAt(url), roomId) };
}

function entranceAt(url: string | URL): URL {
  const entrance =
    typeof url === "string" || url instanceof URL ? URL.parse(url, globalThis.location?.href) : null;
  if (!entrance || !/^(http|ws)s?:$/.test(entrance.protocol))
    throw wrongArgument("matchmake", 'a URL, such as "https://rooms.example"', url);
  entrance.protocol = entrance.protocol.replace("ws", "http");
  entrance.pathname = entrance.pathname.replace(/\/?$/, "/");
  return entrance;
}

function connectThrough(entrance: URL, id: string): Connect {
  /** What brings her back to the room that she was in. */
  let last = {};

  async function reserve(signal: AbortSignal): Promise<Seat> {
    const query = new URLSearchParams({ id, ...last });
    const response = await fetch(new URL(`matchmake?${query}`, entrance), { method: "POST", signal });
    const answer = await response.json();
    if (response.ok) return answer;
    throw answer.code ? new StepwellError(answer.code, answer.message) : new Error("not now");
  }

  function sit(seat: Seat, listener: TransportListener): Transport {
    const { processId, roomId, sessionId, publicAddress, reconnectionToken } = seat;
    const base = publicAddress ? `${entrance.protocol}//${publicAddress}/` : entrance;
    const query = new URLSearchParams({ sessionId, ...(reconnectionToken && { reconnectionToken }) });
    const socket = connectWebSocket(new URL(`./${processId}/${roomId}?${query}`, base))({
      open() {},
      frame(message) {
        const frame = unwrap(message);
        if (frame) return listener.frame(frame);
        if (message[0] !== JOIN_ROOM) return;
        last = { last: roomId, token: tokenIn(message) };
        socket.send(Uint8Array.of(JOIN_ROOM));
        listener.open();
      },
      close: (error) => listener.close(error),
    });
    return socket;
  }

  return (listener) => {
    const hungUp = new AbortController();
    let socket: Transport | undefined;
    reserve(hungUp.signal)
      .then((seat) => hungUp.signal.aborted || (socket = sit(seat, listener)))
      .catch((error: unknown) => listener.close(error instanceof StepwellError ? error : undefined));
    return {
      send: (frame) => socket?.send(wrap(frame)),
      close() {
        hungUp.abort();
        socket?.close();
      },
    };
  };
}
