// The operation behind `stepwell room`.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { Plugin, ViteDevServer } from "vite";
import { StepwellError } from "../errors.ts";
import type { ServeRequest } from "./child/serve.ts";
import type { Context } from "./command.ts";
import { type ProcessOptions, startGame } from "./game-process.ts";
import { importVite } from "./installed.ts";
import { findScene } from "./scenes.ts";

const ROOM_PATH = "/room";
/** Files that change a room although no module imports them. */
const SETTINGS = /^(\.env(\..+)?|vite\.config\.\w+|tsconfig\.json)$/;
/** An editor's save is often several writes. */
const SETTLE_MS = 50;

export interface ServeGameOptions extends Pick<ProcessOptions, "production" | "timeoutSeconds"> {
  readonly scene?: string;
  /** Of the page, or with none of the room. */
  readonly port?: number;
  readonly host?: string;
  readonly seed?: number;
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

/** Each start is a new process, so a renamed trait or a moved file leaves nothing behind. */
class ReloadingRoom {
  readonly files = new Set<string>();
  /** Hears how each restart went, and of a room that fails later. */
  onOutcome: (error?: Error) => void = () => {};
  #request: ServeRequest;
  readonly #options: ProcessOptions;
  #running: ReturnType<typeof startGame<"serve">> | undefined;
  #queue = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  constructor(request: ServeRequest, options: ProcessOptions) {
    this.#request = request;
    this.#options = { ...options, onFile: (file) => this.files.add(file) };
  }

  get isDown(): boolean {
    return this.#running === undefined;
  }

  async start(): Promise<string> {
    const started = startGame("serve", this.#request, this.#options);
    const { url, port } = await started.result;
    this.#request = { ...this.#request, options: { ...this.#request.options, port } };
    this.#running = started;
    void started.ended.then((error) => {
      if (this.#running !== started) return;
      this.#running = undefined;
      if (error) this.onOutcome(error);
    });
    return url;
  }

  async #stop(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    running?.stop();
    await running?.ended;
  }

  restart(): void {
    clearTimeout(this.#timer);
    const again = () =>
      this.#stop()
        .then(() => this.start())
        .then(() => this.onOutcome(), this.onOutcome);
    this.#timer = setTimeout(() => {
      this.#queue = this.#queue.then(again);
    }, SETTLE_MS);
  }

  async close(): Promise<void> {
    clearTimeout(this.#timer);
    await this.#queue;
    await this.#stop();
  }
}

function reloading(room: ReloadingRoom, { folder, log }: ProcessOptions): Plugin {
  return {
    name: "stepwell:room",
    configureServer({ watcher, environments: { client } }: ViteDevServer) {
      watcher.add([...room.files].filter((file) => existsSync(file)));
      watcher.on("all", (_, path) => {
        const isSource = room.isDown && /\.([jt]sx?|json|css)$/.test(path);
        const isRead = room.files.has(path.replaceAll("\\", "/")) || SETTINGS.test(relative(folder, path));
        if (isSource || isRead) room.restart();
      });
      room.onOutcome = (error) => {
        log?.(
          error ? `${error.message}\nThe room starts again at the next edit.\n` : "The room has restarted.\n",
        );
        client.hot.send(
          error ? { type: "error", err: { message: error.message, stack: "" } } : { type: "full-reload" },
        );
      };
    },
    // A page that took the edit now would disagree with its room. It reloads once the room is back.
    hotUpdate: ({ file }) => (room.files.has(file) ? [] : undefined),
  };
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
  const { createServer } = await importVite(options.folder);
  const room = new ReloadingRoom(
    withPage ? { scene, options: { ...request.options, port: 0 } } : request,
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
  const { promise: closed, resolve } = Promise.withResolvers<void>();
  async function close(): Promise<void> {
    await vite?.close();
    await room.close();
    resolve();
  }
  try {
    vite = await createServer({
      root: options.folder,
      logLevel: "warn",
      plugins: [reloading(room, options)],
      define: { "import.meta.env.VITE_ROOM_URL": JSON.stringify(ROOM_PATH) },
      ...(withPage
        ? { server: { port, host, strictPort: port !== undefined, proxy } }
        : { server: { middlewareMode: true, ws: false }, optimizeDeps: { noDiscovery: true } }),
    });
    if (withPage) await vite.listen();
  } catch (error) {
    await close();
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
  const request = { scene, options: { port: given.port, host, seed } };
  const options = { ...context, folder, production, timeoutSeconds };
  if (!production) return serveReloading(request, withPage, options);

  const room = startGame("serve", request, options);
  const { url } = await room.result;
  const closed = room.ended.then((error) => error && Promise.reject(error));
  return { scene, room: url, closed, [Symbol.asyncDispose]: () => (room.stop(), closed) };
}
