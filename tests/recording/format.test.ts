// What a recording's bytes promise: they open in later releases, stream, and are refused with a cause.
import { createReadStream, readFileSync } from "node:fs";
import {
  defineCommand,
  definePlugin,
  defineTrait,
  integer,
  type PluginList,
  sendCommand,
  sendInput,
} from "stepwell";
import { characters, placeCharacter } from "stepwell/characters";
import { createRecorder, playRecording, type RecorderOptions } from "stepwell/recording";
import { createHeadlessGame, memoryOf } from "stepwell/testing";
import { expect, test } from "vitest";
import { market, PurseTrait, StallTrait } from "./market.ts";

const fixture = new URL("version-1.recording", import.meta.url);
const plugins = [market];

async function record(list: PluginList, options?: RecorderOptions) {
  const record = createRecorder(options);
  using game = await createHeadlessGame({ plugins: list, record });
  game.step(3);
  record.stop();
  return record.bytes();
}

test("a room's recording of format 1 still plays", async () => {
  let last;
  const result = await playRecording(createReadStream(fixture, { highWaterMark: 100 }), {
    plugins,
    buildId: "first",
    onTick: (world) =>
      (last = [world.queryFirst(PurseTrait)?.get(PurseTrait), world.query(StallTrait).length]),
  });
  expect(result).toMatchObject({ ticks: 150, complete: true, difference: undefined });
  expect(last).toEqual([{ coins: 7, steps: 105 }, 2]);
});

test("one that is cut short plays up to its last whole second", async () => {
  const result = await playRecording(readFileSync(fixture).subarray(0, -1), { plugins, buildId: "first" });
  expect(result).toMatchObject({ ticks: 120, complete: false, difference: undefined });
});

test.each([
  ["nothing", () => new Uint8Array(), "not-a-recording"],
  ["text", () => Buffer.from('{ "ticks": 3 }'), "not-a-recording"],
  ["a later format", (bytes: Uint8Array) => bytes.with(19, 2), "recording-too-new"],
  ["a flipped bit", (bytes: Uint8Array) => bytes.with(-9, bytes.at(-9)! ^ 1), "recording-damaged"],
  ["a file that is not there", () => createReadStream(new URL("absent", fixture)), "ENOENT"],
  ["a path", () => "game.recording" as never, "wrong-argument"],
])("%s is refused", async (_, change, code) => {
  const playing = playRecording(change(readFileSync(fixture)), { plugins, buildId: "first" });
  await expect(playing).rejects.toMatchObject({ code });
});

const stall = (most: number, key = "sell") =>
  definePlugin({
    name: "stall",
    commands: { buy: defineCommand({ count: integer(1, most) }) },
    systems: { rules: { [key]: { answers: ["buy"], system() {} } } },
  });

test("another build or composition is refused by name", async () => {
  const bytes = await record([characters(), stall(3)], { buildId: "a1" });
  const play = (list: PluginList, buildId = "a1") => playRecording(bytes, { plugins: list, buildId });
  expect(await play([stall(3), characters()])).toMatchObject({ ticks: 3, complete: true });
  await expect(play([characters(), stall(3)], "b2")).rejects.toThrow(/build "a1", and this is "b2"/);
  await expect(play([characters()])).rejects.toThrow(
    /its plugins.*\[characters, core, stall].*\[characters, core]/,
  );
  await expect(play([characters({ speed: 6 }), stall(3)])).rejects.toThrow(/the options of characters/);
  await expect(play([characters(), stall(4)])).rejects.toThrow(/the command stall\.buy/);
  await expect(play([characters(), stall(3, "vend")])).rejects.toThrow(
    /its systems.*stall\.sell.*stall\.vend/,
  );
});

test("a trait with other fields is refused by name", async () => {
  // As a hot reload would: the same line, on a later turn.
  const define = async (fields: object) => (
    await Promise.resolve(),
    defineTrait("format.pet", { ...fields })
  );
  await define({ age: 0 });
  const bytes = await record([]);
  await define({ age: 0, tame: false });
  await expect(playRecording(bytes)).rejects.toMatchObject({
    code: "composition-differs",
    message: expect.stringMatching(/the trait format\.pet.*tame/),
  });
});

test("a recorder serves one world, and one that streams keeps nothing", async () => {
  const [pieces, ends] = [[] as Uint8Array[], [] as number[]];
  const record = createRecorder({
    write: (piece) => pieces.push(piece),
    end: () => ends.push(pieces.length),
  });
  const game = await createHeadlessGame({ record });
  await expect(createHeadlessGame({ record })).rejects.toMatchObject({ code: "recorder-in-use" });
  expect(() => record.bytes()).toThrow("keeps nothing");
  game.step(130);
  game.destroy();
  record.stop();
  expect(ends).toEqual([4]);
  expect(await playRecording(pieces)).toMatchObject({ ticks: 130, complete: true });
});

test("memory stays flat as a long recording is written and played", async () => {
  const pieces: Uint8Array[] = [];
  const list = [characters(), market];
  using game = await createHeadlessGame({
    plugins: list,
    record: createRecorder({ write: (piece) => pieces.push(piece) }),
  });
  const her = placeCharacter(game.world);
  const sizes: number[][] = [[], []];
  for (let tick = 1; tick <= 6000; tick++) {
    sendInput(her, { yaw: tick });
    const stall = game.world.spawn(StallTrait({ name: `stall ${tick}`.repeat(9) }));
    const stop = game.world.onRemove(StallTrait, () => her.edit(PurseTrait).coins++);
    if (tick % 4 === 0) void sendCommand(game.world, market.commands.pay, { coins: 1 });
    game.step();
    stall.destroy();
    stop();
    if (tick % 3000 === 0) sizes[0].push(memoryOf(game.world));
  }
  game.destroy();
  const result = await playRecording(pieces, {
    plugins: list,
    onTick: (world) => world.tick % 3000 === 0 && sizes[1].push(memoryOf(world)),
  });
  expect(result).toMatchObject({ ticks: 6000, complete: true });
  expect(sizes.map(([half, whole]) => whole - half)).toEqual([0, 0]);
});
