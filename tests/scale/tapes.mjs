// What four real pages send in one room, recorded so that 800 players cost little more than their sockets.
import { joinRoom, loadEngine, sendInput } from "stepwell";
import { hostRoom } from "stepwell/room";
import { CHARACTER, HZ } from "../bench/scenes.mjs";
import { gameOn, PLAYERS, scene } from "./game.mjs";

/** The room has run this long when they join, so that inputs are early in a room that they open themselves. */
const HEAD_START_TICKS = 30;

/** For each player, her frames, each with how many she had received when she sent it. */
export async function recordTapes(seconds) {
  await loadEngine();
  const game = gameOn("mesh");
  const room = hostRoom({ ...game, seed: 1 });
  for (let tick = 0; tick < HEAD_START_TICKS; tick++) room.step();
  const players = Array.from({ length: PLAYERS }, () => {
    const player = { tape: [], inbox: [], received: 0, delivered: 0 };
    player.guest = room.accept({ send: (frame) => player.inbox.push(frame), close() {} });
    const send = (frame) => player.tape.push({ after: player.received, frame });
    player.page = joinRoom({
      ...game,
      connect: (listener) => ((player.listener = listener), { send, close() {} }),
    });
    player.listener.open();
    return player;
  });

  const input = {};
  for (let tick = 0; tick < seconds * HZ; tick++) {
    room.step();
    players.forEach((player, i) => {
      const { page, tape, guest } = player;
      for (const frame of player.inbox.splice(0)) {
        player.received++;
        player.listener.frame(frame);
      }
      const { x, z, jump } = (scene.input(i, tick, input), input);
      if (page.character)
        sendInput(page.character, { move: [x / CHARACTER.speed, z / CHARACTER.speed], jump });
      page.advance((tick * 1000) / HZ);
      while (player.delivered < tape.length) guest.receive(tape[player.delivered++].frame);
    });
  }
  room.close();
  return players.map(({ tape }) => tape);
}
