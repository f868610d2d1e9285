// One peer on one workload; the result goes to descriptor 3.
import { writeSync } from "node:fs";

const { workload, peer, seed, size } = JSON.parse(process.argv[2]);
const { peers } = await import(`../workloads/${workload}.mjs`);
writeSync(3, JSON.stringify(await peers[peer](seed, size)));
process.exit(0);
