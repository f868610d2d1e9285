// The physics peers, shared by characters, replay and bodies.
import * as jolt from "./jolt.mjs";
import * as rapier from "./rapier.mjs";

/** Turns `run(physics, seed, size)` into a workload's table of peers. */
export function physicsPeers(run) {
  const peer = (adapter, packageName) => async (seed, size) =>
    run(await adapter.load(packageName), seed, size);
  return {
    rapier: peer(rapier, "@dimforge/rapier3d-compat"),
    "rapier-simd": peer(rapier, "@dimforge/rapier3d-simd-compat"),
    jolt: peer(jolt, "jolt-physics/wasm"),
    "jolt-simd": peer(jolt, "jolt-physics/wasm-multithread"), // The only published build with SIMD.
  };
}
