// Game code over traits: structural churn, then three systems.
import { isTimed, mean, measure, quantile, TICKS } from "../harness/measure.mjs";
import { script } from "../scenes.mjs";

const peer = (file, name) => async (seed, size) =>
  run((await import(`../adapters/${file}`))[name], seed, size);

export const defaultSize = 10000;
export const peers = {
  "koota-each": peer("koota-script.mjs", "updateEach"),
  "koota-stores": peer("koota-script.mjs", "stores"),
  bitecs: peer("bitecs-script.mjs", "create"),
  "stepwell-each": peer("stepwell-script.mjs", "updateEach"),
  "stepwell-stores": peer("stepwell-script.mjs", "stores"),
};

function run(create, seed, size) {
  const { entities, churn, respawnSlot, toggleSlot } = script(seed, size);
  const record = (pick) =>
    Int32Array.from({ length: TICKS * churn }, (_, n) => pick(Math.floor(n / churn), n % churn));
  const [respawns, toggles] = [record(respawnSlot), record(toggleSlot)];
  const ecs = create(entities);

  let tagged = 0;
  const churnTimes = [];
  const systemTimes = [];
  const timing = measure((tick) => {
    const start = performance.now();
    for (let n = tick * churn; n < (tick + 1) * churn; n++) ecs.respawn(respawns[n]);
    for (let n = tick * churn; n < (tick + 1) * churn; n++) ecs.toggle(toggles[n]);
    tagged = ecs.countTagged();
    const middle = performance.now();
    ecs.runSystems();
    if (!isTimed(tick)) return;
    systemTimes.push(performance.now() - middle);
    churnTimes.push(middle - start);
  });
  return {
    ...timing,
    churnMs: quantile(churnTimes, 0.5),
    systemsMs: quantile(systemTimes, 0.5),
    health: mean(entities.map((_, slot) => ecs.health(slot))),
    toTargetM: mean(entities.map((_, slot) => ecs.distance(slot))),
    tagged,
  };
}
