// What an operator sees of either host.
import { once } from "node:events";
import { definePlugin, sendCommand } from "stepwell";
import { moveAndSlide } from "stepwell/characters";
import { crashWorld } from "stepwell/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { shop } from "../net/shop.ts";
import { game, HOSTS, join, play, serve, until, wayTo } from "./servers.ts";

const metricsToken = "a-token-of-enough-length";

describe.each(HOSTS)("%s", (host) => {
  test("it is healthy on loopback, until it is closed", async () => {
    const { server, http } = await serve(host);
    expect(server.url).toMatch(`://127.0.0.1:${server.port}`);
    const response = await fetch(`${http}/health?probe=1`);
    expect([response.status, await response.json()]).toEqual([200, { status: "ok" }]);
    await server.close();
    await expect(fetch(`${http}/health`)).rejects.toThrow("fetch failed");
  });

  test("its metrics are shut with no token, even to loopback", async () => {
    const { http } = await serve(host);
    expect((await fetch(`${http}/metrics`, { headers: { authorization: "Bearer " } })).status).toBe(404);
  });

  test("its metrics open to their token alone, as a file gave it", async () => {
    vi.stubEnv("STEPWELL_METRICS_TOKEN", `${metricsToken}\r\n`);
    onTestFinished(() => void vi.unstubAllEnvs());
    const { http } = await serve(host);
    const scrape = (authorization: string) => fetch(`${http}/metrics`, { headers: { authorization } });
    for (const wrong of ["", metricsToken, `Bearer ${metricsToken}x`])
      expect((await scrape(wrong)).status).toBe(401);
    expect(await (await scrape(`Bearer ${metricsToken}`)).text()).toMatch(
      "# TYPE stepwell_tick_seconds histogram",
    );
  });

  test("its metrics count ticks, players, bytes, corrections and refusals, past a room's end", async () => {
    const { server, rooms, metric } = await serve(host, { authenticate: (name) => name === "ann" && name });
    const page = await play({ ...wayTo(server.url), credentials: "ann" });
    const { world } = rooms()[0];
    expect([await metric("stepwell_players"), await metric("stepwell_rooms")]).toEqual([1, 1]);
    await expect(join(wayTo(server.url)).ready).rejects.toMatchObject({ code: "not-authenticated" });
    await expect(join(wayTo(server.url, "attic")).ready).rejects.toMatchObject({ code: "no-such-room" });
    for (const slot of [1, 3]) await sendCommand(page.world, shop.commands.buy, { slot });

    const before = page.stats.corrections;
    // A page that is starved of frames skips to the present, which is no correction.
    await until(() => {
      moveAndSlide(world.entity(page.character!.id)!, [0.1, 0, 0]);
      return page.stats.corrections > before;
    });
    await until(async () => (await metric("stepwell_corrections_total")) === page.stats.corrections);
    const { tick } = world;
    rooms()[0].close();
    await until(() => page.status === "closed");

    expect(await metric("stepwell_players")).toBe(0);
    expect(await metric("stepwell_refused_commands_total")).toBe(1);
    expect(await metric('stepwell_refusals_total{reason="not-authenticated"}')).toBe(1);
    expect(await metric('stepwell_refusals_total{reason="no-such-room"}')).toBe(1);
    expect(await metric("stepwell_tick_seconds_count")).toBeGreaterThanOrEqual(tick);
    expect(await metric("stepwell_sent_bytes_total")).toBeGreaterThan(page.stats.bytesReceived);
    expect(await metric("stepwell_received_bytes_total")).toBeGreaterThan(page.stats.bytesSent / 2);
    expect(await server.metrics()).not.toMatch(/\bann\b|attic/);
  });

  test("its log tells a room's life, with no credentials and no player's id", async () => {
    const { server, log } = await serve(host, { authenticate: () => "ann@example.com" });
    await play({ ...wayTo(server.url), credentials: "hunter2" });
    await server.close();
    expect(log.map(({ event }) => event)).toEqual(
      expect.arrayContaining(["listening", "room-opened", "connected", "draining", "room-closed", "closed"]),
    );
    expect(log.filter(({ level }) => level !== "info")).toEqual([]);
    expect(JSON.stringify(log)).not.toMatch(/hunter2|ann@/);
  });

  test("by default an error is one line of JSON, whatever it holds and however often it is thrown", async () => {
    const printed = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => printed.mockRestore());
    const system = () => {
      throw new Error('no\n{"level":"info"}');
    };
    const faulty = definePlugin({ name: "faulty", systems: { rules: { fail: { system } } } });
    const plugins = [...game.plugins, faulty];
    const { server, metric } = await serve(host, { plugins, log: undefined });
    join({ ...wayTo(server.url), plugins });
    await until(async () => (await metric("stepwell_errors_total")) >= 10);
    expect(printed.mock.calls.length).toBeLessThan(4);
    const [line] = printed.mock.calls[0];
    expect(line).not.toContain("\n");
    expect(JSON.parse(line)).toMatchObject({
      level: "error",
      room: "",
      message: expect.stringContaining("no\n{"),
    });
  });

  test("a page of another site is turned away", async () => {
    const { http, metric } = await serve(host, { origins: ["https://play.example"] });
    const [error] = await once(new WebSocket(http, { origin: "https://other.example" }), "error");
    expect(error.message).toMatch("403");
    expect(await metric('stepwell_refusals_total{reason="origin"}')).toBe(1);
  });

  test("a crash ends one room, and its page hears why", async () => {
    const { server, rooms } = await serve(host, { openOnJoin: () => true });
    const one = await play(wayTo(server.url));
    const other = await play(wayTo(server.url, "attic"));
    const { world } = rooms()[0];
    world.onStep(() => crashWorld(world));
    await until(() => one.status === "closed");
    expect(one.error).toMatchObject({ code: "room-crashed" });
    expect(await sendCommand(other.world, shop.commands.buy, { slot: 1 })).toEqual({ ok: true });
  });

  test("it listens for signals only while it is open, and not at all if told so", async () => {
    const counts = () =>
      ["SIGTERM", "SIGINT", "uncaughtException"].map((name) => process.listenerCount(name));
    const [terms, interrupts, uncaught] = counts();
    const { server } = await serve(host);
    expect(counts()).toEqual([terms + 1, interrupts + 1, uncaught]);
    await server.close();
    await serve(host, { drainOn: [] });
    expect(counts()).toEqual([terms, interrupts, uncaught]);
  });

  test.each([
    [{ metricsToken: "short" }, "metricsToken needs a secret of 16 characters or more, not 5"],
    [{ log: "debug" }, 'log needs "info"'],
    [{ drainOn: "SIGTERM" }, "drainOn needs a list"],
    [{ maxPlayers: 0 }, "maxPlayers"],
    [{ metrics: true }, 'has no "metrics"'],
  ])("it refuses %j as it starts", async (options, message) => {
    await expect(serve(host, options as never)).rejects.toThrow(message);
  });
});
