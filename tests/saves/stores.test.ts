// What every store must do. IndexedDB is in tests/browser.
import {
  cpSync,
  globSync,
  mkdirSync,
  mkdtempDisposableSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { postgresStore } from "stepwell/postgres";
import { fileStore } from "stepwell/room";
import { memoryStore, type SaveStore } from "stepwell/saves";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startPostgres } from "../services/postgres.ts";

const stack = new AsyncDisposableStack();
const temporary = () => stack.use(mkdtempDisposableSync(join(tmpdir(), "stepwell-"))).path;
let connectionString: string;
beforeAll(async () => void (connectionString = stack.use(await startPostgres()).url));
afterAll(() => stack.disposeAsync());

const change = (key: string, expected: string | undefined, revision: string, data = revision) => ({
  key,
  expected,
  revision,
  data,
});

/** Each gives two ways into one empty store, as two processes would have. */
const makers: Record<string, () => [SaveStore, SaveStore]> = {
  memory: (store = memoryStore()) => [store, store],
  files() {
    const folder = temporary();
    mkdirSync(join(folder, "saves"));
    symlinkSync(join(folder, "saves"), join(folder, "link"));
    return [fileStore(join(folder, "saves")), fileStore(join(folder, "link"))];
  },
  postgres() {
    const options = { connectionString, table: `it's "saves"; ${crypto.randomUUID()}` };
    return [stack.use(postgresStore(options)), stack.use(postgresStore(options))];
  },
};

describe.each(Object.entries(makers))("%s", (_, make) => {
  test("makes every change or none", async () => {
    const [store, other] = make();
    expect(await store.write([change("a", undefined, "1"), change("b", undefined, "1")])).toBe(true);
    for (const stale of [change("b", "0", "2"), change("b", undefined, "2"), change("c", "1", "2")])
      expect(await other.write([change("a", "1", "2"), stale])).toBe(false);
    expect(await other.write([change("b", "1", "3")])).toBe(true);
    expect(await store.read(["c", "b", "a"])).toEqual([
      undefined,
      { revision: "3", data: "3" },
      { revision: "1", data: "1" },
    ]);
  });

  test("lets one of many writers win", async () => {
    const stores = make();
    for (const expected of [undefined, "won"]) {
      const writes = Array.from({ length: 8 }, (_, index) => {
        const changes = ["a", "b"].map((key) =>
          change(key, expected, expected ? "again" : "won", `${index}`),
        );
        return stores[index % 2].write(index % 3 ? changes : changes.toReversed());
      });
      const outcomes = await Promise.all(writes);
      expect(outcomes.filter(Boolean)).toHaveLength(1);
      const winner = { data: `${outcomes.indexOf(true)}` };
      expect(await stores[0].read(["a", "b"])).toMatchObject([winner, winner]);
    }
  });

  test("takes any key and any data as text", async () => {
    const [store] = make();
    const keys = [
      "../x",
      "/x",
      "..",
      "",
      "Ann",
      "ann",
      "CON",
      "lock",
      "staged",
      "x'); --",
      '{"a",b}',
      "a\nb",
      "é𝄞".repeat(90),
    ];
    expect(await store.write(keys.map((key) => change(key, undefined, "1", `\n${key}\n`)))).toBe(true);
    expect((await store.read(keys)).map((save) => save!.data)).toEqual(keys.map((key) => `\n${key}\n`));
  });
});

test("the file store keeps to its folder", async () => {
  const folder = temporary();
  await fileStore(join(folder, "a/b")).write([change("../../x", undefined, "1")]);
  expect(globSync("**/*.save", { cwd: folder })).toEqual([expect.stringMatching(/^a\/b\/[\w-]+\.save$/)]);
});

test("a folder of format 1 opens, and a commit that a crash cut short is finished", async () => {
  const folder = temporary();
  cpSync(new URL("fixtures/folder-1", import.meta.url), folder, { recursive: true });
  const saves = await fileStore(folder).read(["player/ann", "world/", "player/bea"]);
  expect(saves.map((save) => save?.revision)).toEqual(["free.a.2", "free.b.2", undefined]);
});

test("a file that an editor has saved opens, and a damaged one is refused by its path", async () => {
  const folder = temporary();
  const store = fileStore(folder);
  await store.write([change("ann", undefined, "1", '{\n"é": 1}')]);
  const file = join(
    folder,
    readdirSync(folder).find((name) => name.startsWith("ann"))!,
  );
  const text = readFileSync(file, "utf8");
  writeFileSync(file, `\uFEFF\r\n${text.replaceAll("\n", "\r\n")}\r\n`);
  expect(JSON.parse((await store.read(["ann"]))[0]!.data)).toEqual({ é: 1 });

  for (const damaged of ["", text.slice(0, 9), Buffer.from(text, "latin1")]) {
    writeFileSync(file, damaged);
    await expect(store.read(["ann"])).rejects.toThrow(`${file} is damaged`);
    await expect(store.write([change("ann", undefined, "2")])).rejects.toMatchObject({
      code: "save-damaged",
    });
  }
});
