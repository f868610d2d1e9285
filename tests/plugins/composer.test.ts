import {
  anchorIfPresent,
  core,
  createGameWorld,
  defineCommand,
  definePlugin,
  defineTrait,
  dumpWorld,
  PluginsTrait,
  RunContext,
  SystemsTrait,
} from "stepwell";
import { characters, readSpeed } from "stepwell/characters";
import { tracks } from "stepwell/tracks";
import { describe, expect, test } from "vitest";
import { thrownBy, worldOf } from "../store/worlds.ts";

const idle = () => {};
const plugin = (name, rules = {}, more = {}) => definePlugin({ name, systems: { rules }, ...more });
const names = (plugins, phase = "rules") =>
  worldOf(plugins)
    .get(SystemsTrait)
    .entries.flatMap((entry) => (entry.phase === phase ? [entry.name] : []));
const refusal = (plugins) => thrownBy(() => createGameWorld(plugins)).message;

describe("the list", () => {
  test("with no plugins a world runs the core and nothing else", () => {
    const world = worldOf();
    expect(world.get(PluginsTrait).entries.map(({ name }) => name)).toEqual(["core"]);
    expect(world.get(SystemsTrait).entries.every(({ name }) => name.startsWith("core."))).toBe(true);
  });

  test("nested lists are flattened, falsy entries skipped, and a repeat folded", () => {
    const [bar, nova] = [plugin("bar", { draw: idle }), plugin("nova", { burst: idle })];
    expect(names([[nova, [bar]], false, undefined, [bar]])).toEqual([
      "core.advanceDayClock",
      "nova.burst",
      "bar.draw",
    ]);
  });

  test("two different plugins of one name are refused, naming both entries", () => {
    expect(refusal([characters(), plugin("other"), characters({ speed: 9 })])).toMatch(
      /entry 1, characters\(\).*entry 3, characters\(\)/,
    );
    expect(refusal([plugin("core")])).toContain("the core, which every world runs");
  });

  test("only what definePlugin made is a plugin", () => {
    expect(refusal([{ name: "fake" }])).toContain("made by definePlugin");
    expect(refusal([{ ...plugin("copied") }])).toContain("made by definePlugin");
    expect(refusal([characters])).toContain("call it, as characters()");
  });

  test("a clash names both plugins", () => {
    const SharedTrait = defineTrait("shared");
    const owner = (name) => plugin(name, {}, { traits: [SharedTrait] });
    const sender = (name, key) =>
      plugin(
        name,
        { [`take-${key}`]: { answers: [key], system: idle } },
        { commands: { [key]: defineCommand({}) } },
      );
    expect(refusal([owner("one"), owner("two")])).toContain('one and two both register the trait "shared"');
    expect(refusal([plugin("a.b", { c: idle }), plugin("a", { "b.c": idle })])).toContain(
      'a.b and a both register the system "a.b.c"',
    );
    expect(refusal([sender("a.b", "c"), sender("a", "b.c")])).toContain(
      'a.b and a both register the command "a.b.c"',
    );
  });

  test("the dump lists each plugin with its description and options", () => {
    const siege = plugin("siege", {}, { description: "Waves.", options: { waves: 3 } });
    expect(dumpWorld(worldOf([siege])).plugins[1]).toEqual({
      name: "siege",
      description: "Waves.",
      requires: [],
      options: { waves: 3 },
      source: import.meta.filename,
    });
  });

  test("a call into a plugin that is off names the line to add", () => {
    expect(() => readSpeed(worldOf().spawn())).toThrow(
      "characters are off in this world: add characters() to plugins in src/game.ts",
    );
  });
});

describe("requires", () => {
  test("one error names every missing plugin, and the line to add", () => {
    const list = [
      plugin("siege", {}, { requires: ["weapons", "towers"] }),
      plugin("nova", {}, { requires: ["weapons"] }),
    ];
    expect(refusal(list)).toBe(
      "siege needs weapons() and towers; nova needs weapons(): add weapons(), towers to plugins in src/game.ts",
    );
  });

  test("a cycle is refused, naming the chain", () => {
    const [health, arms] = [
      plugin("health", {}, { requires: ["arms"] }),
      plugin("arms", {}, { requires: ["health"] }),
    ];
    expect(refusal([plugin("hud", {}, { requires: ["health"] }), health, arms])).toContain(
      " health → arms → health:",
    );
  });
});

describe("order", () => {
  test("phases run in order, the engine's systems before a game's, and each entry says where it runs", () => {
    const ran = [];
    const log = (name) => () => void ran.push(name);
    const systems = {
      physics: { settle: { system: log("settle"), character: true } },
      rules: { judge: log("judge") },
      motion: { glow: { system: log("glow"), runsOn: RunContext.Client } },
      input: { listen: { system: log("listen"), runsOn: RunContext.Both } },
    };
    const world = worldOf([definePlugin({ name: "game", systems }), characters()]);
    world.step();
    const { entries } = world.get(SystemsTrait);
    expect(ran).toEqual(["listen", "glow", "judge", "settle"]);
    expect(entries.at(-1).name).toBe("game.settle");
    expect(entries.filter(({ name }) => name.startsWith("game."))).toEqual([
      { name: "game.listen", phase: "input", runsOn: "both", character: false },
      { name: "game.glow", phase: "motion", runsOn: "client", character: false },
      { name: "game.judge", phase: "rules", runsOn: "server", character: false },
      { name: "game.settle", phase: "physics", runsOn: "both", character: true },
    ]);
  });

  test("an anchor moves only the system that needs to move", () => {
    const late = plugin("late", { spawn: idle });
    const siege = plugin("siege", {
      gather: idle,
      adopt: { system: idle, before: [core.systems.advanceDayClock] },
      tend: { system: idle, after: ["advance", late.systems.spawn] },
      advance: idle,
    });
    expect(names([siege, late])).toEqual([
      "siege.adopt",
      "core.advanceDayClock",
      "siege.gather",
      "siege.advance",
      "late.spawn",
      "siege.tend",
    ]);
  });

  test("the engine's order does not depend on the list, and no anchor can change it", () => {
    expect(names([tracks(), characters()], "input")).toEqual([
      "tracks.copyInput",
      "core.copyInput",
      "characters.walk",
    ]);
    expect(names([characters(), tracks()], "input")).toEqual([
      "tracks.copyInput",
      "core.copyInput",
      "characters.walk",
    ]);
    const wedge = { system: idle, after: [characters.systems.walk], before: [core.systems.copyInput] };
    expect(refusal([characters(), definePlugin({ name: "game", systems: { input: { wedge } } })])).toContain(
      "core.copyInput → characters.walk → game.wedge → core.copyInput",
    );
  });

  test("an anchor to a plugin that is off names it and the list, unless it is optional", () => {
    const dash = (anchor) =>
      definePlugin({ name: "dash", systems: { physics: { go: { system: idle, before: [anchor] } } } });
    expect(refusal([tracks(), dash(characters.systems.movement)])).toContain(
      "characters() is not among this game's plugins [tracks(), dash]",
    );
    const optional = dash(anchorIfPresent(characters.systems.movement));
    expect(names([optional], "physics").at(-1)).toBe("dash.go");
    const order = names([optional, characters()], "physics");
    expect(order[order.indexOf("dash.go") + 1]).toBe("characters.movement");
  });

  test("an anchor to a system that is not there, or in another phase, is refused", () => {
    const { systems } = plugin("towers", { old: idle });
    expect(refusal([plugin("game", { go: { system: idle, after: ["typo"] } })])).toContain(
      "game.typo, but game has no such system: it has [go]",
    );
    expect(
      refusal([
        plugin("towers"),
        plugin("game", { go: { system: idle, after: [anchorIfPresent(systems.old)] } }),
      ]),
    ).toContain("towers has no such system");
    expect(refusal([plugin("game", { go: { system: idle, after: [core.systems.move] } })])).toContain(
      "game.go, in the rules phase, is ordered against core.move, in the motion phase",
    );
  });

  test("a cycle of anchors is refused, hop by hop", () => {
    const rules = {
      a: { system: idle, before: ["b"] },
      b: { system: idle, before: ["c"] },
      c: { system: idle, before: ["a"] },
    };
    expect(refusal([plugin("game", rules)])).toContain("game.a → game.b → game.c → game.a");
  });
});

test.each([
  [{ name: "" }, "a name"],
  [{ sytems: {} }, 'no "sytems"'],
  [{ requires: [characters()] }, "game.requires needs a list of plugins' names"],
  [{ setup: true }, "game.setup needs a function"],
  [{ systems: { update: {} } }, 'game.systems has no "update": it takes input, motion, rules, physics'],
  [{ systems: { rules: [idle] } }, "game.systems.rules needs an object"],
  [{ systems: { input: { go: idle }, rules: { go: idle } } }, "two systems named go, in input and rules"],
  [{ systems: { rules: { go: { system: undefined } } } }, "game.go needs a function"],
  [{ systems: { rules: { go: { system: idle, character: true, runsOn: "both" } } } }, "remove its runsOn"],
  [{ systems: { rules: { go: { system: idle, replays: true } } } }, "give it runsOn: RunContext.Both"],
  [{ systems: { rules: { go: { system: idle, after: [undefined] } } } }, "An anchor of game.go"],
  [
    { systems: { rules: { go: { system: idle, answers: ["buy"] } } } },
    'game.go answers "buy", which game does not declare',
  ],
  [{ commands: { buy: {} } }, "game.buy needs defineCommand(fields)"],
  [{ commands: { buy: defineCommand({}) } }, "game.buy is answered by no system"],
  [
    {
      commands: { buy: defineCommand({}) },
      systems: { rules: { a: { system: idle, answers: ["buy"] }, b: { system: idle, answers: ["buy"] } } },
    },
    "game.buy is answered by game.a and game.b",
  ],
])("definePlugin refuses what one plugin can know is wrong (%#)", (config, message) => {
  expect(() => definePlugin({ name: "game", ...config })).toThrow(message);
});
