import { beforeAll, describe, expect, test } from "vitest";
import { Project } from "../cli/program.ts";
import { INSTALL_MS, packedGame } from "./packed.ts";

const WON = { traits: { "rounds.round": { state: "won" } } };
const done = expect.objectContaining({ traits: expect.objectContaining({ remedy: { stage: "done" } }) });
const GOALS = {
  arena: WON,
  "role-playing": { entities: expect.arrayContaining([done]) },
  "track-racer": WON,
};

describe.for(Object.entries(GOALS))("%s", ([template, goal]) => {
  let game: Project;
  beforeAll(async () => void (game = new Project(await packedGame(template))), INSTALL_MS);

  test("passes every check", async () => {
    const passed = { status: "passed", problems: [] };
    expect((await game.json("check", "--ticks", "300")).checks).toMatchObject(
      Array.from({ length: 5 }, () => passed),
    );
  });

  test("its bot reaches the goal alone, which an idle one does not", async () => {
    expect(await game.json("simulate", "--ticks", "3000")).toMatchObject({ dump: goal });
    game.write({ "idle.ts": "export default () => {};" });
    const idle = await game.json("simulate", "--ticks", "3000", "--bot", "idle.ts");
    expect(idle.dump.tick).toBe(3000);
    expect(idle).not.toMatchObject({ dump: goal });
  });

  test("two bots reach it in a room, 150 ms away", async () => {
    const played = await game.json("simulate", "--ticks", "3000", "--bots", "2", "--latency", "75");
    expect(played).toMatchObject({ dump: goal });
  });
});
