// The cost of mounting a scene, and of a frame in a <Game>, on React's production build with no WebGL.
// After a build: node tests/calls/react.mjs [part of a row's name]
process.env.NODE_ENV = "production";
const { createRoot, extend, flushSync } = await import("@react-three/fiber");
const { JSDOM } = await import("jsdom");
const { createElement: element } = await import("react");
const { createQuery, defineTrait, loadEngine, TransformTrait } = await import("stepwell");
const { behaviours, Health } = await import("stepwell/behaviours");
const { Entity, Game, useQuery, useTrait, useWorld } = await import("stepwell/react");
const THREE = await import("three");
const { fastest } = await import("./timing.mjs");

const { window } = new JSDOM();
let [nextFrame, nowMs] = [undefined, 0];
Object.assign(globalThis, { window, document: window.document, AbortController: window.AbortController });
globalThis.requestAnimationFrame = (callback) => (nextFrame = callback);
globalThis.cancelAnimationFrame = () => {};
extend(THREE);
await loadEngine();

const LampTrait = defineTrait("lamp", { watts: 40, lit: true });
const lamps = createQuery(LampTrait);
const [geometry, material] = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()];
const plugins = [behaviours({ views: false })];

/** A running game, whose children `show` replaces at once. */
async function start() {
  const root = createRoot(new EventTarget());
  const gl = { render() {}, setSize() {}, setPixelRatio() {} };
  await root.configure({ gl, frameloop: "never", dpr: 1, size: { width: 1, height: 1, top: 0, left: 0 } });
  const { promise, resolve } = Promise.withResolvers();
  const Ready = () => resolve(useWorld());
  const show = (children) =>
    flushSync(() =>
      root.render(
        element(
          Game,
          {
            plugins,
            onError: (error) => {
              throw error;
            },
          },
          element(Ready),
          children,
        ),
      ),
    );
  show();
  return { show, world: await promise, end: () => root.unmount() };
}

/** React Three Fiber takes long to unmount a great many siblings between rounds. */
const roundsFor = (count) => (count > 5000 ? 1 : 5);
const many = (count, make) => Array.from({ length: count }, (_, key) => make(key));
const at = (key) => ({ key, position: [key % 100, 0, Math.floor(key / 100)] });
const mesh = () => element("mesh", { geometry, material });
const bare = (key) => element(Entity, at(key));
const dressed = (key) => element(Entity, at(key), element(Health, { maximum: 60 }), mesh());

const mounting = (make) => (game, count) => {
  const time = fastest(
    roundsFor(count),
    () => game.show(),
    () => game.show(many(count, make)),
  );
  if (game.world.query(TransformTrait).length !== count) throw new Error("the scene did not spawn");
  return time;
};

const idling = (make) => (game, count) => {
  game.show(many(count, (key) => make(key, game.world)));
  return fastest(
    200,
    () => {},
    () => nextFrame((nowMs += 1000 / 60)),
  );
};

const watching = (use) => {
  const Watcher = ({ lamp }) => (use(lamp), null);
  return idling((key, world) => element(Watcher, { key, lamp: world.spawn(LampTrait) }));
};

const rows = {
  "mount <Entity>": [2000, mounting(bare)],
  "mount <Entity> with a behaviour and a mesh": [2000, mounting(dressed)],
  "mount <Entity> with a box collider from its mesh": [
    2000,
    mounting((key) => element(Entity, { ...at(key), collider: "box" }, mesh())),
  ],
  "mount React Three Fiber's own <group> and <mesh>": [
    2000,
    (game, count) =>
      fastest(
        roundsFor(count),
        () => game.show(),
        () => game.show(many(count, (key) => element("group", at(key), mesh()))),
      ),
  ],
  "frame, <Entity> with a behaviour and a mesh": [2000, idling(dressed)],
  "frame, idle useTrait": [
    1000,
    watching(function useLamp(lamp) {
      useTrait(lamp, LampTrait);
    }),
  ],
  "frame, idle useTrait with a selector": [
    1000,
    watching(function useWatts(lamp) {
      useTrait(lamp, LampTrait, ({ watts }) => watts);
    }),
  ],
  "frame, idle useQuery over as many entities": [
    100,
    watching(function useLamps() {
      useQuery(lamps);
    }),
  ],
};

const results = {};
for (const [name, [usual, time]] of Object.entries(rows).filter(([each]) =>
  each.includes(process.argv[2] ?? ""),
)) {
  results[name] = { usual };
  for (const [size, count] of Object.entries({ "a tenth": usual / 10, usual, "ten times": usual * 10 })) {
    const game = await start();
    results[name][`ms, ${size}`] = Number(time(game, count).toPrecision(3));
    game.end();
  }
}
console.table(results);
