// A real server as a child process, on a free loopback port, with its files in a temporary folder.
import { type ChildProcess, spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";

export interface Service extends AsyncDisposable {
  readonly url: string;
  /** Ends it as a crash would, and keeps its files. */
  kill(): Promise<void>;
  /** Starts it again, on the same port and files, killing it first if it runs. */
  restart(): Promise<void>;
  /** Ends it and removes its files. */
  stop(): Promise<void>;
}

interface Recipe {
  readonly url: string;
  readonly folder: string;
  readonly command: readonly [string, ...string[]];
  readonly user?: Pick<SpawnOptions, "uid" | "gid">;
  /** What it logs once it takes connections. */
  readonly ready: string;
  /** The signal that ends it and its children at once, with nothing flushed. */
  readonly crash: NodeJS.Signals;
}

export async function freePort(): Promise<number> {
  await using server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}

export async function startService({ url, folder, command, user, ready, crash }: Recipe): Promise<Service> {
  let child: ChildProcess | undefined;
  const signal = () => child?.kill(crash);

  async function kill(): Promise<void> {
    if (child && signal()) await once(child, "close");
  }

  async function restart(): Promise<void> {
    await kill();
    const started = (child = spawn(command[0], command.slice(1), { ...user, cwd: folder }));
    await new Promise<void>((resolve, reject) => {
      let log = "";
      const read = (text: Buffer) => {
        log = log.slice(-4096) + text.toString();
        if (log.includes(ready)) resolve();
      };
      started.stdout.on("data", read);
      started.stderr.on("data", read);
      started.on("error", reject).on("close", () => reject(new Error(`${command[0]} ended:\n${log}`)));
    });
  }

  async function stop(): Promise<void> {
    await kill();
    process.off("exit", signal);
    await rm(folder, { recursive: true, force: true });
  }

  process.on("exit", signal);
  try {
    await restart();
  } catch (error) {
    await stop();
    throw error;
  }
  return { url, kill, restart, stop, [Symbol.asyncDispose]: stop };
}
