// The operation behind `stepwell room`.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Logger, ViteDevServer } from "vite";
import { StepwellError } from "../errors.ts";
import type { ServeRequest } from "./child/serve.ts";
import type { Context } from "./command.ts";
import { type ProcessOptions, startGame } from "./game-process.ts";
import { importVite } from "./installed.ts";
import { reloading, ReloadingRoom } from "./reloading.ts";
import { findScene } from "./scenes.ts";

const ROOM_PATH = "/room";
/** What the page's server must not hand out, beside what Vite keeps back itself. */
const PRIVATE = ["**/src/room.ts", "**/.stepwell/**", "**/*.rec"];

export interface ServeGameOptions extends Pick<ProcessOptions, "production" | "timeoutSeconds"> {
  readonly scene?: string;
  /** Of the page, or with none of the room. */
  readonly port?: number;
  readonly host?: string;
  readonly seed?: number;
  /** A folder for a recording of each room. */
  readonly record?: string;
  /** Whether to serve index.html too, in development; true unless given. */
  readonly page?: boolean;
}

export interface ServedGame extends AsyncDisposable {
  readonly scene: string;
  readonly room: string;
  readonly page?: string;
  /** Rejects if a room in production fails. One in development waits for the next edit. */
  readonly closed: Promise<void>;
}

/** A tab that closes cuts its socket, which Vite's proxy would report with a stack. */
function withoutHangUps(logger: Logger): Logger {
  const report = logger.error.bind(logger);
  logger.error = (message, details) => {
    const { code = "" } = (details?.error ?? {}) as NodeJS.ErrnoException;
    if (!message.includes("ws proxy") || !["ECONNRESET", "EPIPE"].includes(code)) report(message, details);
  };
  return logger;
}

/** Development: Vite watches the files, and serves the page with the room behind it. */
async function serveReloading(
  request: ServeRequest,
  withPage: boolean,
  options: ProcessOptions,
): Promise<ServedGame> {
  const {
    scene,
    options: { port, host },
  } = request;
  const { createLogger, createServer, resolveConfig } = await importVite(options.folder);
  const usual = await resolveConfig({ configFile: false, root: options.folder }, "serve");
  const fs = { deny: [...usual.server.fs.deny, ...PRIVATE] };
  const room = new ReloadingRoom(
    withPage ? { ...request, options: { ...request.options, port: 0 } } : request,
    options,
  );
  const url = await room.start();
  const proxy = {
    [`^${ROOM_PATH}([/?]|$)`]: {
      target: url,
      ws: true,
      rewrite: (path: string) => path.replace(/^\/room\/?/, "/"),
    },
  };
  let vite: ViteDevServer | undefined;
  const { promise: closed, resolve: markClosed } = Promise.withResolvers<void>();
  async function close(): Promise<void> {
    await vite?.close();
    await room.close();
    markClosed();
  }
  try {
    vite = await createServer({
      root: options.folder,
      customLogger: withoutHangUps(createLogger("warn")),
      plugins: [reloading(room, options)],
      define: { "import.meta.env.VITE_ROOM_URL": JSON.stringify(ROOM_PATH) },
      ...(withPage
        ? { server: { port, host, strictPort: port !== undefined, proxy, fs } }
        : { server: { middlewareMode: true, ws: false }, optimizeDeps: { noDiscovery: true } }),
    });
    if (withPage) await vite.listen();
  } catch (error) {
    await close();
    if (!vite) throw error;
    throw new StepwellError("cannot-listen", `${(error as Error).message}: choose another --port or --host`);
  }
  const page = withPage ? [...vite.resolvedUrls!.local, ...vite.resolvedUrls!.network][0] : undefined;
  const behindPage = page && new URL(ROOM_PATH, page).href.replace("http", "ws");
  return { scene, room: behindPage ?? url, page, closed, [Symbol.asyncDispose]: close };
}

export async function serveGame(given: ServeGameOptions, context: Context): Promise<ServedGame> {
  const { production, timeoutSeconds, host, seed } = given;
  const { folder, scene } = findScene(context.cwd, given.scene);
  const withPage = !production && given.page !== false && existsSync(join(folder, "index.html"));
  const record = given.record && resolve(context.cwd, given.record);
  const request = { scene, record, options: { port: given.port, host, seed } };
  const options = { ...context, folder, production, timeoutSeconds };
  if (!production) return serveReloading(request, withPage, options);

  const room = startGame("serve", request, options);
  const { url } = await room.result;
  const closed = room.ended.then((error) => error && Promise.reject(error));
  return { scene, room: url, closed, [Symbol.asyncDispose]: () => (room.stop(), closed) };
}
