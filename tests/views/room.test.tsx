import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { createContext, type ReactNode, use, useEffect } from "react";
import { definePlugin, dumpWorld, hashWorld, NameTrait } from "stepwell";
import {
  abilities,
  AbilityBar,
  CastBar,
  DamageNumbers,
  SpellLook,
  TargetFrame,
  Targeting,
} from "stepwell/abilities";
import { behaviours, HealthBar } from "stepwell/behaviours";
import { BagPanel, inventory } from "stepwell/inventory";
import { Dialog, npcs } from "stepwell/npcs";
import { CharacterSpawn, Entity, Hud, InCanvas, Label } from "stepwell/react";
import { rounds, RoundScreen } from "stepwell/rounds";
import { createHeadlessGame, createTestRoom, placeCharacter } from "stepwell/testing";
import { FireControl, ShotLooks } from "stepwell/weapons";
import { expect, onTestFinished, test, vi } from "vitest";
import { ROOT } from "../../scripts/commands.ts";
import { build, KIT, others, plugins } from "./glade/game.ts";

test("no plugin, nor the room, loads three.js, React Three Fiber or react-dom", async () => {
  const { exports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const entries = Object.keys(exports).filter((entry) => exports[entry].default?.includes("/plugins/"));
  expect(entries).toEqual(expect.arrayContaining(["./abilities", "./inventory", "./npcs", "./rounds"]));
  const program = `import { registerHooks } from "node:module";
    const packages = new Set();
    registerHooks({ load: (url, context, next) => (packages.add(/node_modules.((@[^/]+.)?[^/]+)/.exec(url)?.[1]), next(url, context)) });
    for (const entry of ${JSON.stringify([...entries, "./room", "./testing"])}) await import("stepwell" + entry.slice(1));
    console.log(JSON.stringify([...packages].filter(Boolean).sort()));`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", program], {
    cwd: ROOT,
  });
  expect(JSON.parse(stdout).filter((name: string) => /react|three/.test(name))).toEqual(["react"]);
});

test("a page whose views differ from its room's is welcomed, and one whose options differ is not", async () => {
  const list = (views: boolean, castsPerSecond = 10) => [
    others[0].filter(({ name }) => name !== "behaviours"),
    [behaviours({ views }), inventory({ views }), npcs({ views }), rounds({ views })],
    abilities({ views: { castBar: views }, castsPerSecond }),
  ];
  using room = await createTestRoom({ plugins: list(true), build });
  const pages = [list(false), list(true, 5)].map((listed) => room.join({ plugins: listed }));
  room.step(30);
  expect(pages.map(({ status }) => status)).toEqual(["playing", "closed"]);

  const [on, off] = await Promise.all(
    [true, false].map((views) => createHeadlessGame({ plugins: list(views), seed: 1 })),
  );
  expect(dumpWorld(off.world)).toEqual(dumpWorld(on.world));
  expect(hashWorld(off.world)).toBe(hashWorld(on.world));
});

test("a misspelt view, or one that is not true or false, is refused by name", () => {
  expect(() => npcs({ views: { dialogue: false } as never })).toThrow(
    'npcs().views has no "dialogue": it takes dialog, speech',
  );
  expect(() => rounds({ views: { screen: "no" as never } })).toThrow(
    "rounds().views.screen needs true or false",
  );
});

const names = (world: Parameters<typeof dumpWorld>[0]) =>
  [...world.query(NameTrait)].map((each) => each.get(NameTrait)!.name);

test("headless, components provide to the scene and views show nothing", async () => {
  const Season = createContext("none");
  const winter = definePlugin({
    name: "winter",
    component: ({ children }: { children?: ReactNode }) => (
      <Season value="winter">
        {children}
        <Hud>
          <p>Cold</p>
        </Hud>
        <InCanvas>
          <Entity name="snow" />
        </InCanvas>
      </Season>
    ),
  });
  const views = [
    AbilityBar,
    CastBar,
    DamageNumbers,
    SpellLook,
    TargetFrame,
    Targeting,
    BagPanel,
    Dialog,
    RoundScreen,
    FireControl,
    ShotLooks,
  ];
  const Scene = () => (
    <>
      <Entity name={use(Season)} />
      <CharacterSpawn {...KIT}>
        <Label>
          <HealthBar />
        </Label>
      </CharacterSpawn>
      {views.map((View) => (
        <View key={View.name} />
      ))}
    </>
  );
  const game = await createHeadlessGame({ plugins: [plugins, winter], scene: Scene });
  placeCharacter(game.world, KIT);
  game.step(10);
  expect(names(game.world)).toEqual(["winter"]);
});

test.each<[string, (props: { children?: ReactNode }) => ReactNode, number]>([
  ["renders DOM", ({ children }) => <div>{children}</div>, 1],
  [
    "uses the window in an effect",
    function Listener({ children }) {
      useEffect(() => window.focus(), []);
      return children;
    },
    1,
  ],
  ["leaves out its children", () => null, 0],
])(
  "a component that %s does not swallow a headless scene, or mount it twice",
  async (_, component, warnings) => {
    const [warn, error] = (["warn", "error"] as const).map((level) =>
      vi.spyOn(console, level).mockImplementation(() => {}),
    );
    onTestFinished(() => [warn, error].forEach((spy) => spy.mockRestore()));
    const game = await createHeadlessGame({
      plugins: [definePlugin({ name: "hud", component })],
      scene: <Entity name="well" />,
    });
    expect([...game.world.query(NameTrait)].map(({ id }) => id)).toEqual([1]);
    expect(warn.mock.calls.filter(([text]) => String(text).includes("without hud's component"))).toHaveLength(
      warnings,
    );
  },
);
