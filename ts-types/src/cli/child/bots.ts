import { existsSync } from "node:fs";
import type { CommandHandle } from "../../define/command.ts";
import type { Bot } from "../../testing/bot.ts";
import { synchronous } from "../../world/blame.ts";
import { sendCommand } from "../../world/commands.ts";
import type { Entity } from "../../world/entity.ts";
import { actionsOf, sendInput } from "../../world/input.ts";
import type { World } from "../../world/world.ts";
import { type Load, loadDefault } from "./load.ts";

const BOT_FILE = "src/bot.ts";
const GOLDEN_ANGLE = 2.399963;

/** Plays one character for one tick. */
export type Play = (world: World, character: Entity, index: number) => void;

/** It draws no random number, so it leaves the game's own as they would be. */
function wander({ world, character, index }: Bot): void {
  const tick = world.tick + index * 17;
  if (tick % 10 !== 0) return;
  const yaw = ((Math.floor(tick / 60) + index * 5) * GOLDEN_ANGLE) % (2 * Math.PI);
  const press = actionsOf(world).filter((_, bit) => tick % 90 === (bit % 9) * 10);
  const move = [-Math.sin(yaw), -Math.cos(yaw)];
  sendInput(character, { move, yaw, jump: tick % 150 === 70, press: press.map(({ name }) => name) });
}

export async function loadBot(load: Load, named: string | undefined): Promise<Play> {
  const file = named ?? (existsSync(BOT_FILE) ? BOT_FILE : undefined);
  const example = "function play({ world, character, send }: Bot) { … }";
  const play = file ? ((await loadDefault(load, file, "function", example)) as typeof wander) : wander;
  return (world, character, index) => {
    if (!character.isAlive()) return;
    const send: Bot["send"] = (command, payload) =>
      sendCommand<object>(world, command as CommandHandle<object>, payload as never, { from: character });
    synchronous(file ?? "the bot", play({ world, character, index, send }));
  };
}
