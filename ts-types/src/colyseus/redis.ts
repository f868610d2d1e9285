// Colyseus's presence and driver on a Redis that may come and go.
import { type EventEmitter, once } from "node:events";
import { matchMaker } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { StepwellError } from "../errors.ts";
import type { Log } from "../room/log.ts";
import type { Backend } from "./matchmaking.ts";

const CONNECT_MS = 10_000;

type Client = EventEmitter & { disconnect(): void };

export async function connectRedis(url: string, log: Log): Promise<Backend> {
  // Colyseus leaves many commands unawaited, and one that gave up would end the process. So none does.
  const patient = new URL(url);
  patient.searchParams.set("maxRetriesPerRequest", "none");
  const [presence, driver] = [new RedisPresence(patient.href), new RedisDriver(patient.href)];
  // Neither has a public way to be watched, or to hang up on a Redis that is down.
  const client = driver["_client"] as Client;
  const clients: Client[] = [client, presence["pub"], presence["sub"]];
  const close = () => clients.forEach((each) => each.disconnect());
  for (const each of clients) each.removeAllListeners("error").on("error", () => {});

  try {
    await once(client, "ready", { signal: AbortSignal.timeout(CONNECT_MS) });
  } catch (cause) {
    close();
    const message = `Redis at ${patient.host} did not let this process in (${String(cause)}): check the redis option`;
    throw new StepwellError("redis-unreachable", message);
  }

  let isLost = false;
  client.on("reconnecting", () => {
    if (!isLost) log("warn", "redis-lost");
    isLost = true;
  });
  client.on("ready", () => {
    isLost = false;
    log("warn", "redis-back");
    // A Redis that keeps nothing on disk has forgotten this process and its rooms.
    void matchMaker.stats.persist(true);
    void matchMaker.restoreMissingRoomCaches();
  });
  return { presence, driver, close };
}
