import { createReadStream } from "node:fs";
import { playRecording } from "../../recording/playback.ts";
import { describeFailure } from "./failure.ts";
import { type Load, loadSceneFile } from "./load.ts";
import { progress } from "./pulse.ts";

export interface ReplayRequest {
  readonly scene: string;
  readonly recording: string;
  readonly buildId?: string;
}

export default async function replay(load: Load, { scene, recording, buildId }: ReplayRequest) {
  // The scene is not mounted, but its file brings in the dialogs, items and traits that the recording names.
  const { plugins } = await loadSceneFile(load, scene);
  return playRecording(createReadStream(recording), {
    plugins,
    buildId,
    onTick: ({ tick }) => progress(`Tick ${tick}`),
    onError: (error) => console.error(describeFailure(error).message),
  });
}
