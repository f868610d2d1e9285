// `stepwell/testing`: games and rooms with no renderer, network or clock.
export { placeCharacter } from "../rules/characters.ts";
export { sendInput } from "../world/input.ts";
export { checkDeterminism, DeterminismError, type DeterminismOptions } from "./determinism.ts";
export { crashWorld, createHeadlessGame, memoryOf } from "./headless.ts";
export type { HeadlessGame, HeadlessGameOptions } from "./headless.ts";
export { createTestRoom, forceReplay, showLatest } from "./room.ts";
export type { TestPage, TestPageOptions, TestRoom, TestRoomOptions } from "./room.ts";
export type { Bot } from "./bot.ts";
