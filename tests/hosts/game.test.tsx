// @vitest-environment jsdom
import { ControlledTrait } from "stepwell";
import { characters } from "stepwell/characters";
import { serveColyseus } from "stepwell/colyseus";
import { matchmake } from "stepwell/colyseus/page";
import { Game, useRoom } from "stepwell/react";
import { expect, test, vi } from "vitest";
import { mount, probe, until } from "../react/page.tsx";

test("a game finds a room by matchmaking, keeps it as it renders, and finds another when that one goes", async () => {
  const options = { plugins: [characters()], helloSeconds: 60 };
  await using first = await serveColyseus(options);
  const [{ worlds, world, Probe }, onError] = [probe(), vi.fn()];
  const Status = () => useRoom()?.status;
  const game = () => (
    <Game plugins={[characters()]} room={matchmake(first.url)} onError={onError}>
      <Probe />
      <Status />
    </Game>
  );
  const { element, render } = mount(game());
  await until(() => expect(world()?.query(ControlledTrait).length).toBe(1));
  render(game());
  expect([element.textContent, worlds.size]).toEqual(["playing", 1]);

  await first.close();
  await using second = await serveColyseus({ ...options, port: first.port });
  await until(() =>
    expect([worlds.size, second.rooms[0]?.world.query(ControlledTrait).length]).toEqual([2, 1]),
  );
  expect([element.textContent, onError.mock.calls]).toEqual(["playing", []]);
});
