// A host's port: its health, its metrics, and the sockets of pages whose origin is allowed.
import { hash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import { MAX_FRAME_BYTES } from "../generated/constants.ts";
import type { Settings } from "./options.ts";

/** How long a socket has to send its request, and a closed one to say goodbye. */
const HANDSHAKE_MS = 5000;
const GOODBYE_MS = 1000;

export interface Doorway {
  seat(socket: WebSocket, request: IncomingMessage): void;
  /** Answers `POST /matchmake`, from an origin that is allowed. */
  matchmake?(query: URLSearchParams): Promise<{ status: number; body: object }>;
}

interface Keeper {
  status(): "starting" | "ok" | "draining";
  allows(request: IncomingMessage): boolean;
  metrics(): Promise<string>;
}

export interface Port {
  readonly port: number;
  /** Its host and port, for a URL on this machine. */
  readonly address: string;
  close(): Promise<void>;
}

export function targetOf({ url = "/" }: IncomingMessage): [path: string, query: URLSearchParams] {
  const [path] = url.split("?", 1);
  return [path, new URLSearchParams(url.slice(path.length))];
}

const digest = (text: string) => hash("sha256", text, "buffer");

export async function openPort(settings: Settings, keeper: Keeper, doorway: Doorway): Promise<Port> {
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const [path, query] = targetOf(request);
    const status = keeper.status();
    const json = (code: number, body: object) =>
      response.writeHead(code, { "content-type": "application/json" }).end(JSON.stringify(body));
    response.setHeader("connection", "close").setHeader("cache-control", "no-store");

    if (path === "/health") return json(status === "ok" ? 200 : 503, { status });
    // Behind a proxy every request comes from loopback, so an address proves nothing.
    if (path === "/metrics") {
      if (settings.metricsToken === undefined) return json(404, { error: "set STEPWELL_METRICS_TOKEN" });
      const given = /^bearer +(.*)/i.exec(request.headers.authorization ?? "")?.[1] ?? "";
      if (!timingSafeEqual(digest(given), digest(settings.metricsToken)))
        return response.writeHead(401, { "www-authenticate": "Bearer" }).end();
      const text = await keeper.metrics();
      return response
        .writeHead(200, { "content-type": "text/plain; version=0.0.4; charset=utf-8" })
        .end(text);
    }
    if (path !== "/matchmake" || request.method !== "POST" || !doorway.matchmake)
      return response.writeHead(426).end();
    if (!keeper.allows(request)) return response.writeHead(403).end();
    response.setHeader("access-control-allow-origin", request.headers.origin ?? "*");
    if (status !== "ok") return json(503, { status });
    const match = await doorway.matchmake(query);
    return json(match.status, match.body);
  }

  const http = createServer(
    { headersTimeout: HANDSHAKE_MS, requestTimeout: HANDSHAKE_MS, connectionsCheckingInterval: 1000 },
    (request, response) => void answer(request, response).catch(() => response.destroy()),
  );
  http.maxConnections = settings.maxConnections;
  // A frame a little over the limit gets the room's own answer. A larger one is not even read.
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 2 * MAX_FRAME_BYTES, autoPong: false });
  http.on("upgrade", (request, socket, head) => {
    const refusal =
      keeper.status() !== "ok" ? "503 Service Unavailable" : !keeper.allows(request) && "403 Forbidden";
    if (refusal) {
      socket.on("error", () => {});
      return socket.end(`HTTP/1.1 ${refusal}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
    }
    sockets.handleUpgrade(request, socket, head, (opened) => {
      opened.on("error", () => {}); // It closes next, with the reason as its code.
      doorway.seat(opened, request);
    });
  });
  await once(http.listen(settings.port, settings.host), "listening");

  async function close(): Promise<void> {
    const deadline = setTimeout(() => {
      for (const socket of sockets.clients) socket.terminate();
      http.closeAllConnections();
    }, GOODBYE_MS);
    await once(http.close(), "close");
    clearTimeout(deadline);
  }

  const { address, family, port } = http.address() as AddressInfo;
  const isEverywhere = ["0.0.0.0", "::"].includes(address);
  const name = isEverywhere ? "localhost" : family === "IPv6" ? `[${address}]` : address;
  return { port, address: `${name}:${port}`, close };
}
