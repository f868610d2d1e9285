// `stepwell/recording`: record a room or a solo game, and play it back.
export type { Recorder } from "../world/create.ts";
export { type Difference, type PlaybackOptions, type PlaybackResult, playRecording } from "./playback.ts";
export { createRecorder, type RecorderOptions } from "./recorder.ts";
