import { StepwellError } from "../errors.ts";
import type { Connect } from "./transport.ts";

/** The close code of a server that could not let its room speak. The reason is `code: message`. */
export const REFUSED = 4000;

export function connectWebSocket(url: string | URL): Connect {
  return (listener) => {
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => listener.open());
    socket.addEventListener("message", ({ data }) => listener.frame(new Uint8Array(data as ArrayBuffer)));
    socket.addEventListener("close", ({ code, reason }) => {
      const [name, ...message] = reason.split(": ");
      listener.close(code === REFUSED ? new StepwellError(name, message.join(": ")) : undefined);
    });
    return {
      send: (frame) => (socket.readyState === WebSocket.OPEN ? socket.send(frame) : undefined),
      close: () => socket.close(),
    };
  };
}
