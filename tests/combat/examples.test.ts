// A game's own rules and one spell, each as a plugin over the engine's.
import {
  createQuery,
  defineCommand,
  definePlugin,
  defineTrait,
  integer,
  oneOf,
  readCommands,
  readEvents,
  RunContext,
  sendCommand,
  type Step,
  SystemsTrait,
} from "stepwell";
import { abilities, AbilityKind, registerAbility } from "stepwell/abilities";
import { behaviours, DiedEvent, HealthTrait } from "stepwell/behaviours";
import { characters, readSpeed, spawnCharacter } from "stepwell/characters";
import { cooldowns, readCooldown } from "stepwell/cooldowns";
import { resources } from "stepwell/resources";
import { createHeadlessGame, placeCharacter } from "stepwell/testing";
import { grantWeapons, listWeapons, registerWeapon, weapons } from "stepwell/weapons";
import { expect, test } from "vitest";
import { build, dummy, lost, ManaTrait } from "./range.ts";

const GunId = { Rail: "rail", Scatter: "scatter" } as const;
const WardenTrait = defineTrait("warden", { ready: false, boon: 0, kills: 0 });
const wardens = createQuery(WardenTrait);

function readSignals(step: Step): void {
  const { ready, pick, buy } = siege.commands;
  for (const signal of readCommands(step, ready, pick, buy)) {
    const warden = signal.character.edit(WardenTrait);
    if (signal.key === "ready") warden.ready = true;
    else if (signal.key === "pick") warden.boon = signal.payload.slot;
    else if (warden.ready) signal.refuse("the shop is shut during a wave");
    else grantWeapons(signal.character, [signal.payload.gun], { source: "shop" });
  }
}

const siege = definePlugin({
  name: "siege",
  requires: ["weapons"],
  commands: {
    ready: defineCommand({}),
    pick: defineCommand({ slot: integer(1, 3) }),
    buy: defineCommand({ gun: oneOf(GunId) }),
  },
  setup(world) {
    registerWeapon(world, GunId.Rail, { damage: 100, pierce: 3 });
    registerWeapon(world, GunId.Scatter, { pellets: 8, spread: 0.1 });
  },
  systems: {
    rules: {
      healWardens: {
        before: [cooldowns.systems.countDown],
        description: "Keeps each warden on her feet.",
        system(step) {
          for (const warden of step.world.query(wardens)) warden.add(HealthTrait);
        },
      },
      readSignals: { system: readSignals, answers: ["ready", "pick", "buy"] },
      countKills: {
        runsOn: RunContext.Server,
        system(step) {
          for (const { value } of readEvents(step, DiedEvent)) value.killer!.edit(WardenTrait).kills++;
        },
      },
    },
  },
  onCharacterSpawn: (_step, character) => character.add(WardenTrait),
});

const frostNova = definePlugin({
  name: "frost-nova",
  requires: ["abilities"],
  setup: (world) =>
    registerAbility(world, "frost-nova", {
      kind: AbilityKind.Area,
      radius: 6,
      castSeconds: 0,
      cooldownSeconds: 12,
      cost: { [ManaTrait.resource]: 25 },
      damage: { min: 25, max: 30 },
      slow: { percent: 50, seconds: 3 },
    }),
});

const engine = () => [weapons(), abilities(), characters(), behaviours(), cooldowns(), resources()];

test("a warden buys a gun, readies, and clears a lane", async () => {
  using game = await createHeadlessGame({ plugins: [siege, engine()], build });
  const { world } = game;
  const warden = placeCharacter(world);
  for (const z of [5, 9]) dummy(world, 0, -z);
  const sent = [
    sendCommand(world, siege.commands.buy, { gun: "rail" }),
    sendCommand(world, siege.commands.pick, { slot: 2 }),
    sendCommand(world, siege.commands.ready),
    sendCommand(world, siege.commands.buy, { gun: "scatter" }),
  ];
  game.step();
  void sendCommand(world, weapons.commands.fire, {});
  game.step(2);
  expect((await Promise.all(sent)).map(({ ok }) => ok)).toEqual([true, true, true, false]);
  expect([listWeapons(warden), warden.get(WardenTrait)]).toEqual([
    ["rail"],
    { ready: true, boon: 2, kills: 2 },
  ]);
  const order = world.get(SystemsTrait).entries.map(({ name }) => name);
  expect(order.indexOf("siege.healWardens")).toBeLessThan(order.indexOf("cooldowns.countDown"));
  // @ts-expect-error A plugin has only the commands that it declares.
  expect(abilities().commands.typo).toBeUndefined();
});

test("a frost nova costs, damages and slows within its radius", async () => {
  using game = await createHeadlessGame({ plugins: [frostNova, engine()], build });
  const mage = placeCharacter(game.world, { abilities: ["frost-nova"] });
  mage.add(ManaTrait, HealthTrait);
  const [near, far] = [5.9, 6.1].map((x) => spawnCharacter(game.world, { position: [x, 0, 0] }));
  for (const wolf of [near, far]) wolf.add(HealthTrait);
  void sendCommand(game.world, abilities.commands.cast, { ability: "frost-nova" });
  game.step();
  expect([mage.get(ManaTrait)!.current, readCooldown(mage, "frost-nova")?.secondsLeft]).toEqual([75, 12]);
  expect(lost(near)).toBeOneOf([25, 26, 27, 28, 29, 30]);
  expect([lost(mage), lost(far), readSpeed(near), readSpeed(far)]).toEqual([0, 0, 2.5, 5]);
  game.step(179);
  expect(readSpeed(near)).toBe(5);
});
