// `stepwell/rounds`: rounds that are won or lost, and levels that wins unlock.
import { pluginFactory, type ViewsOption } from "../define/engine-plugin.ts";
import type { RoundsOptions } from "../generated/bindings.ts";
import { roundsHandles } from "../generated/handles.ts";
import { defaultViews } from "../views/defaults.tsx";
import { RoundScreen, RoundStatus } from "../views/rounds.tsx";

export type { Level, RoundsOptions, RoundState } from "../generated/bindings.ts";
export { ProgressTrait, RoundEndedEvent, RoundStartedEvent, RoundTrait } from "../generated/handles.ts";
export * from "../rules/rounds.ts";
export * from "../views/rounds.tsx";

const views = defaultViews("rounds", { status: RoundStatus, screen: RoundScreen });

export const rounds = pluginFactory<
  Readonly<RoundsOptions> & ViewsOption<typeof views>,
  typeof roundsHandles
>("rounds", roundsHandles, views);
