// A room that starts again when one of its files is edited.
import { existsSync } from "node:fs";
import { relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Plugin, ViteDevServer } from "vite";
import type { ServeRequest } from "./child/serve.ts";
import { type ProcessOptions, startGame } from "./game-process.ts";

/** Files that change a room although no module imports them. */
const SETTINGS = /^(\.env(\..+)?|vite\.config\.\w+|tsconfig\.json)$/;
/** An editor's save is often several writes. */
const SETTLE_MS = 50;

/** Each start is a new process, so a renamed trait or a moved file leaves nothing behind. */
export class ReloadingRoom {
  readonly files = new Set<string>();
  /** Hears how each restart went, and of a room that fails later. */
  onOutcome: (error?: Error) => void = () => {};
  #request: ServeRequest;
  readonly #options: ProcessOptions;
  #running: ReturnType<typeof startGame<"serve">> | undefined;
  #queue = Promise.resolve();
  #isClosed = false;
  #edits = 0;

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

  /** However many edits come while it is starting, they cost one more start, and only the last is announced. */
  restart(): void {
    if (this.#isClosed) return;
    const edit = ++this.#edits;
    const isLatest = () => edit === this.#edits && !this.#isClosed;
    this.#queue = this.#queue.then(async () => {
      if (isLatest()) await sleep(SETTLE_MS);
      if (!isLatest()) return;
      await this.#stop();
      const error = await this.start().then(
        () => undefined,
        (thrown: Error) => thrown,
      );
      if (isLatest()) this.onOutcome(error);
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#queue;
    await this.#stop();
  }
}

export function reloading(room: ReloadingRoom, { folder, log }: ProcessOptions): Plugin {
  return {
    name: "stepwell:room",
    configureServer({ watcher, environments: { client } }: ViteDevServer) {
      // Some may lie outside the game's folder.
      const watchAll = () => watcher.add([...room.files].filter((file) => existsSync(file)));
      watchAll();
      watcher.on("all", (_, path) => {
        const inGame = relative(folder, path);
        // What a broken game lacks may be a file that is not there yet. Hidden ones are saves and caches.
        const isSource = room.isDown && /^[^.].*\.([jt]sx?|json|css)$/.test(inGame);
        const isRead = room.files.has(path.replaceAll("\\", "/")) || SETTINGS.test(inGame);
        if (isSource || isRead) room.restart();
      });
      room.onOutcome = (error) => {
        watchAll();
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
