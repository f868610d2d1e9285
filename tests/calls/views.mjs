// Times a page's frame with the default views, and the devtools' readings, among few foes and among many.
// Run it as `NODE_ENV=production node tests/calls/views.mjs [row]`. The DOM is jsdom's, so layout is not counted.
import { JSDOM } from "jsdom";
import { createElement as h } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { definePlugin, spawnCollider, TransformTrait } from "stepwell";
import { abilities, AbilityBar, registerAbility } from "stepwell/abilities";
import { behaviours, HealthTrait } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { cooldowns } from "stepwell/cooldowns";
import { inventory } from "stepwell/inventory";
import { npcs } from "stepwell/npcs";
import { CharacterSpawn, Game, useWorld } from "stepwell/react";
import { rounds } from "stepwell/rounds";
import { weapons } from "stepwell/weapons";
import { readBranches, rowsOf } from "../../dist/devtools/outline.js";
import { fastest, table } from "./timing.mjs";

const { window } = new JSDOM();
const { document, CSSStyleSheet, Element } = window;
let [requested, nowMs] = [undefined, 0];
Object.assign(globalThis, {
  window,
  document,
  CSSStyleSheet,
  Element,
  AbortController: window.AbortController,
});
Object.assign(globalThis, {
  requestAnimationFrame: (frame) => (requested = frame),
  cancelAnimationFrame() {},
});

const SPELLS = ["bolt", "spark", "lance", "ember"];
const spells = definePlugin({
  name: "spells",
  setup: (world) => SPELLS.forEach((name) => registerAbility(world, name, {})),
});

async function play(count, views, hud) {
  const { promise, resolve } = Promise.withResolvers();
  const plugins = [characters(), cooldowns(), weapons(), spells];
  plugins.push(...[behaviours, abilities, inventory, npcs, rounds].map((plugin) => plugin({ views })));
  function build(world) {
    spawnCollider(world, { shape: { kind: "box", size: [900, 1, 900] }, position: [0, -0.5, 0] });
    const side = Math.sqrt(count);
    for (let foe = 0; foe < count; foe++) {
      world.spawn(
        TransformTrait({ position: [4 + (foe % side) * 4, 0.5, Math.floor(foe / side) * 4] }),
        HealthTrait,
      );
    }
  }
  const Probe = () => resolve(useWorld());
  const root = createRoot(document.createElement("div"));
  root.render(
    h(Game, { plugins, build, save: false }, h(CharacterSpawn, { abilities: SPELLS }), h(Probe), hud),
  );
  const world = await promise;
  await new Promise((done) => setTimeout(done, 50));
  return { world, root };
}

function second() {
  for (let frame = 0; frame < 60; frame++) flushSync(() => requested((nowMs += 1000 / 60)));
}

const rows = {
  "a frame with no views": [false, null, second, 60],
  "a frame with every default view": [true, null, second, 60],
  "the same with a bar of 4 abilities": [true, h(AbilityBar), second, 60],
  "devtools: reading the tree": [false, null, (world) => rowsOf(readBranches(world), "", new Set()), 1],
};

const times = new Map();
for (const row of Object.values(rows)) {
  const [views, hud, work, repeats] = row;
  for (const count of [100, 10_000]) {
    const { world, root } = await play(count, views, hud);
    const ms =
      fastest(
        30,
        () => {},
        () => work(world),
      ) / repeats;
    times.getOrInsert(row, {})[count] = Number((ms * 1000).toFixed(1));
    root.unmount();
  }
}
table(rows, "µs", (row, count) => times.get(row)[count]);
