// A whole room with every plugin on, against the sum of the peers that each do one part of it.
import { mean, measure } from "../harness/measure.mjs";
import { isOurs } from "../harness/ratios.mjs";
import { runChild } from "../harness/spawn.mjs";
import { DT, game, gameCounts, HZ, STREAM } from "../scenes.mjs";

export const defaultSize = 500;
export const peers = { stepwell: runStepwell, "fastest-peers": sumPeers };

async function sumPeers(seed, size) {
  const { players, chasers, projectiles, bodies, npcs } = gameCounts(size);
  const stream = players + chasers + projectiles + bodies + npcs;
  const row = { secondMs: 0 };
  for (const [workload, count] of Object.entries({ characters: players + npcs, chasers, bodies, stream })) {
    const names = Object.keys((await import(`./${workload}.mjs`)).peers).filter((peer) => !isOurs(peer));
    const times = names.map((peer) => {
      const { error, meanMs, encodeMs } = runChild({ workload, peer, seed, size: count });
      if (error) throw new Error(`${peer} failed on ${workload}: ${error}`);
      return workload === "stream" ? encodeMs * STREAM.sendHz : meanMs * HZ;
    });
    const least = Math.min(...times);
    row[workload] = `${names[times.indexOf(least)]} ${least.toFixed(1)}`;
    row.secondMs += least;
  }
  return row;
}

async function runStepwell(seed, size) {
  const { rehearse, restage } = await import("../adapters/stepwell-game.mjs");
  const scene = game(seed, size);
  const checks = createChecks(scene.counts);
  const room = restage(scene, rehearse(scene, checks.add));
  const { meanMs, p99Ms, garbageKB } = measure((tick) => room.step(tick));
  return { secondMs: meanMs * HZ, p99Ms, garbageKB, ...room.finish(), ...checks.report() };
}

function createChecks(counts) {
  const samples = [];
  const speed = (kind) => {
    const strides = samples.slice(1).flatMap((now, index) =>
      Array.from(now[kind]).flatMap(([id, { x, z }]) => {
        const before = samples[index][kind].get(id);
        return before
          ? [Math.hypot(x - before.x, z - before.z) / ((now.tick - samples[index].tick) * DT)]
          : [];
      }),
    );
    return mean(strides);
  };
  function report() {
    const [first, last] = [samples[0], samples.at(-1)];
    const rate = (key) => (last[key] - first[key]) / ((last.tick - first.tick) * DT);
    const sizes = {
      players: last.players.size,
      chasers: mean(samples.map(({ chasers }) => chasers.size)),
      projectiles: mean(samples.map(({ projectiles }) => projectiles)),
      bodies: last.awakeBodies,
      npcs: last.npcs.size,
    };
    for (const [kind, size] of Object.entries(sizes)) {
      if (!(size >= 0.95 * counts[kind]))
        throw new Error(`the game had ${size} ${kind}, not ${counts[kind]}`);
    }
    return {
      ...Object.fromEntries(["shots", "casts", "blows", "kills"].map((key) => [key, rate(key)])),
      projectiles: sizes.projectiles,
      playerSpeed: speed("players"),
      chaserSpeed: speed("chasers"),
      npcSpeed: speed("npcs"),
      bytesPerClientS: rate("bytes") / counts.players,
    };
  }
  return { add: (sample) => samples.push(sample), report };
}
