// @vitest-environment jsdom
import { ControlledTrait, TransformTrait, type World } from "stepwell";
import { Devtools } from "stepwell/devtools";
import { Game } from "stepwell/react";
import { serveRoom } from "stepwell/room";
import { expect, onTestFinished, test } from "vitest";
import { loaded, mount, until } from "../react/page.tsx";
import { build, plugins } from "../views/glade/game.ts";
import { textOf } from "../views/hud.tsx";

test("the network tab starts from the game's latency, and explains a misprediction", async () => {
  let room: World;
  const server = await serveRoom({
    plugins,
    build: (world) => build((room = world)),
    port: 0,
    save: false,
    log: false,
  });
  onTestFinished(() => server.close());
  mount(
    <Game plugins={plugins} build={build} room={server.url} latency={{ latencyMs: 20 }}>
      <Devtools open tab="network" />
    </Game>,
  );
  await loaded();
  await until(() => expect(textOf("[role=tabpanel] label")).toBe("Latency each way20 ms"));
  await until(() => expect(room.queryFirst(ControlledTrait)).toBeDefined());

  // A page that is catching up predicts nothing, so the room moves her until it has been wrong.
  let moves = 0;
  await until(() => {
    room.queryFirst(ControlledTrait)!.set(TransformTrait, { position: [4, 0, ++moves % 10] });
    expect(textOf("[aria-label=Mispredictions]")).toMatch(
      /core\.transform\.position tick \d+\[.*?\] → \[4, .*?\]\w*.*position/,
    );
  });
});
