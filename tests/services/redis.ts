import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort, type Service, startService } from "./service.ts";

/** An empty Redis that keeps nothing across a restart. */
export async function startRedis(): Promise<Service> {
  const [port, password] = [await freePort(), crypto.randomUUID()];
  return startService({
    url: `redis://:${password}@127.0.0.1:${port}`,
    folder: await mkdtemp(join(tmpdir(), "stepwell-redis-")),
    command: [
      "redis-server",
      "--bind",
      "127.0.0.1",
      "--port",
      `${port}`,
      "--requirepass",
      password,
      "--save",
      "",
    ],
    ready: "Ready to accept connections",
    crash: "SIGKILL",
  });
}
