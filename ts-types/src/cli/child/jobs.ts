/** What a game's process can be asked to do. Each takes its loader and a request, and gives plain data. */
export const JOBS = {
  simulate: () => import("./simulate.ts"),
  replay: () => import("./replay.ts"),
  verify: () => import("./verify.ts"),
  serve: () => import("./serve.ts"),
};

type Job<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>["default"];

export type JobName = keyof typeof JOBS;
export type RequestOf<Name extends JobName> = Parameters<Job<Name>>[1];
export type ResultOf<Name extends JobName> = Awaited<ReturnType<Job<Name>>>;
