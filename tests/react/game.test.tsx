// @vitest-environment jsdom
import { act, type ReactNode, StrictMode, Suspense, use } from "react";
import { ControlledTrait, definePlugin, defineTrait, type Entity as Handle, TransformTrait } from "stepwell";
import { characters, CharacterTrait } from "stepwell/characters";
import { CharacterSpawn, Entity, Game, traitComponent, useRoom, useWorld } from "stepwell/react";
import { serveRoom } from "stepwell/room";
import { expect, test, vi } from "vitest";
import { frames, loaded, mount, probe, requests, until } from "./page.tsx";

const LampTrait = defineTrait("lamp", { watts: 40 });

function counted() {
  const counts = { setups: 0, disposals: 0, spawns: 0 };
  const plugin = definePlugin({
    name: "counted",
    setup: () => (counts.setups++, () => counts.disposals++),
    onCharacterSpawn: () => counts.spawns++,
  });
  return { counts, plugin };
}

test("R1: 50 mounts under StrictMode compile once, and leave no world, loop or setup behind", async () => {
  const compile = vi.spyOn(WebAssembly, "compile");
  const { counts, plugin } = counted();
  const { worlds, Probe } = probe();
  const game = () => (
    <StrictMode>
      <Game plugins={[characters(), plugin]} loading="loading">
        <Probe />
        <CharacterSpawn />
      </Game>
    </StrictMode>
  );
  for (let round = 0; round < 50; round++) {
    const { element, render, unmount } = mount(game());
    expect(element.textContent).toBe("loading");
    if (round % 2) {
      await loaded();
      render(game());
      frames(2);
      expect([element.textContent, requests.size, counts.setups - counts.disposals]).toEqual(["", 1, 1]);
    }
    unmount();
  }
  await loaded();
  expect(compile).toHaveBeenCalledOnce();
  expect(counts).toEqual({ setups: 25, disposals: 25, spawns: 25 });
  expect([...worlds].map((world) => world.destroyed)).toEqual(Array(25).fill(true));
  expect(requests.size).toBe(0);
});

test("R1: two games at once have a world, a loop and a socket each", async () => {
  await using server = await serveRoom({ plugins: [characters()] });
  const sockets: WebSocket[] = [];
  vi.stubGlobal(
    "WebSocket",
    new Proxy(WebSocket, {
      construct: (Socket, [url]) => sockets[sockets.push(new Socket(url)) - 1],
    }),
  );
  const { worlds, Probe } = probe();
  const Status = () => useRoom()?.status;
  const game = () => (
    <Game plugins={[characters()]} room={server.url}>
      <Probe />
      <Status />
    </Game>
  );
  const { element, unmount } = mount(
    <StrictMode>
      {game()} {game()}
    </StrictMode>,
  );
  await until(() => expect([...worlds].map((world) => world.query(ControlledTrait).length)).toEqual([2, 2]));
  expect([element.textContent, requests.size, sockets.length]).toEqual(["playing playing", 2, 2]);
  unmount();
  await until(() => expect(server.world.query(ControlledTrait).length).toBe(0));
  expect(requests.size).toBe(0);
});

test("a room's refusal is shown in the children's place", async () => {
  await using server = await serveRoom({ plugins: [characters()] });
  const onError = vi.fn();
  const { element } = mount(
    <Game room={server.url} onError={onError}>
      playing
    </Game>,
  );
  await until(() => expect(element.querySelector("[role=alert]")?.textContent).toContain("characters"));
  expect(onError).toHaveBeenCalledOnce();
});

test("a list that does not compose is shown as an error", async () => {
  const needy = definePlugin({ name: "needy", requires: ["characters"] });
  const { element } = mount(
    <Game plugins={[needy]} onError={() => {}} renderError={(error) => `oh: ${error.message}`} />,
  );
  await loaded();
  expect(element.textContent).toMatch(/^oh: .*characters\(\)/);
});

test("plugins' components wrap the children in list order, inside the world", async () => {
  const wrapping = (name: string) =>
    definePlugin({
      name,
      component: function Wrap({ children }: { children?: ReactNode }) {
        return (
          <>
            {name}
            {useWorld().tick}({children})
          </>
        );
      },
    });
  const [outer, inner] = [wrapping("outer"), wrapping("inner")];
  const { element } = mount(<Game plugins={[outer, false, [inner, outer]]}>hud</Game>);
  await loaded();
  expect(element.textContent).toBe("outer0(inner0(hud))");
});

test("a list that composes alike swaps its functions in, which mends a system that threw", async () => {
  const { worlds, world, Probe } = probe();
  const game = (run: () => void, speed = 5) => (
    <Game
      plugins={[characters({ speed }), definePlugin({ name: "edited", systems: { rules: { run } } })]}
      onError={() => {}}
    >
      <Probe />
    </Game>
  );
  const { element, render } = mount(
    game(() => {
      throw new Error("a typo");
    }),
  );
  await loaded();
  frames(5);
  expect([element.textContent, world().tick]).toEqual(["a typo", 1]);

  const mended = vi.fn();
  render(game(mended));
  frames(5);
  expect([element.textContent, worlds.size]).toEqual(["", 1]);
  expect(mended).toHaveBeenCalledTimes(world().tick - 1);

  render(game(mended, 9));
  await loaded();
  expect([...worlds].map(({ destroyed }) => destroyed)).toEqual([true, false]);
});

test("M1: with no room, ten minutes in a hidden tab are not made up for", async () => {
  const { world, Probe } = probe();
  mount(
    <Game>
      <Probe />
    </Game>,
  );
  await loaded();
  frames(61);
  expect(world().tick).toBe(60);
  frames(1, 1 / 600);
  expect(world().tick).toBe(75);
});

test("an entity spawns once under StrictMode, follows its position, and goes with its element", async () => {
  const { world, Probe } = probe();
  const ref = { current: undefined as Handle | undefined };
  const game = (x?: number) => (
    <StrictMode>
      <Game>
        <Probe />
        {x && <Entity ref={ref} position={[x, 0, 0]} traits={[LampTrait({ watts: 60 })]} />}
      </Game>
    </StrictMode>
  );
  const { render } = mount(game(1));
  await loaded();
  const lamp = ref.current!;
  expect([lamp.id, lamp.get(LampTrait), lamp.get(TransformTrait)?.position.x]).toEqual([1, { watts: 60 }, 1]);
  lamp.edit(TransformTrait).position.x = 7;
  render(game(1));
  expect(lamp.get(TransformTrait)?.position.x).toBe(7);
  render(game(2));
  expect(lamp.get(TransformTrait)?.position.x).toBe(2);
  render(game());
  expect(world().query(LampTrait).length).toBe(0);
});

test("an entity outlives a Suspense that hides it, and is destroyed if it unmounts while hidden", async () => {
  const { world, Probe } = probe();
  const never = new Promise<never>(() => {});
  const Loading = () => use(never);
  const game = (state: "shown" | "hidden" | "gone") => (
    <Game>
      <Probe />
      {state !== "gone" && (
        <Suspense fallback="waiting">
          <Entity traits={[LampTrait]} />
          {state === "hidden" && <Loading />}
        </Suspense>
      )}
    </Game>
  );
  const { element, render } = mount(game("shown"));
  await loaded();
  const lamp = world().queryFirst(LampTrait)!;
  await act(async () => render(game("hidden")));
  expect([element.textContent, lamp.isAlive()]).toEqual(["waiting", true]);
  await act(async () => render(game("gone")));
  expect(lamp.isAlive()).toBe(false);
});

test("a reset builds the level and the scene again", async () => {
  const { world, Probe } = probe();
  mount(
    <Game plugins={[characters()]} build={(level) => void level.spawn(LampTrait)}>
      <Probe />
      <Entity traits={[LampTrait]} />
      <CharacterSpawn speed={9} />
    </Game>,
  );
  await loaded();
  act(() => world().reset());
  expect(world().query(LampTrait).length).toBe(2);
  expect([...world().query(ControlledTrait)].map((her) => her.get(CharacterTrait)?.speed)).toEqual([9]);
});

test("a hook outside a game says where it belongs", () => {
  const Lost = () => useWorld().tick;
  expect(() => mount(<Lost />)).toThrow("render it inside <Game>");
});

test("what a component throws is shown and reported, and a retry starts the game again", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const [{ worlds, Probe }, onError, hud] = [probe(), vi.fn(), vi.fn()];
  hud.mockImplementation(() => {
    throw new Error("no such icon");
  });
  const Hud = () => hud();
  const { element } = mount(
    <Game onError={onError} renderError={({ message }, retry) => <button onClick={retry}>{message}</button>}>
      <Probe />
      <Hud />
    </Game>,
  );
  await loaded();
  expect([element.textContent, onError.mock.calls.length]).toEqual(["no such icon", 1]);
  hud.mockReturnValue("playing");
  act(() => element.querySelector("button")!.click());
  await loaded();
  expect([element.textContent, [...worlds].map(({ destroyed }) => destroyed)]).toEqual([
    "playing",
    [true, false],
  ]);
});

test("outside a canvas an entity renders only its children, and hides them when it dies", async () => {
  const { world, Probe } = probe();
  const Lamp = traitComponent(LampTrait);
  const { element } = mount(
    <StrictMode>
      <Game>
        <Probe />
        <Entity>
          <Lamp watts={60} />
          <p />
        </Entity>
      </Game>
    </StrictMode>,
  );
  await loaded();
  const lamp = world().queryFirst(LampTrait)!;
  expect([element.innerHTML, lamp.get(LampTrait)]).toEqual(["<p></p>", { watts: 60 }]);
  lamp.destroy();
  frames();
  expect(element.querySelector("p")?.style.display).toBe("none");
});
