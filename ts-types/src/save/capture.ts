// The saves of one tick. The engine copies them at once, and spells them a piece at a time.
import { StepwellError } from "../errors.ts";
import type { Store } from "../world/store.ts";
import { type Declared, messageOf, spellSection, validate } from "./format.ts";

type SectionOutline = [key: string, version: number, pieces: number | null];
type Outline = [player: string | null, hasLeft: boolean, sections: SectionOutline[] | null];

export interface CapturedSave {
  readonly hasLeft: boolean;
  /** `null` for one who could not be read as she left. */
  readonly sections: { key: string; version: number; data: string; entities?: string[] }[] | null;
}

export interface Capture {
  readonly tick: number;
  /** By player, and the world's under `null`. */
  readonly saves: ReadonlyMap<string | null, CapturedSave>;
}

/** Its first step copies. It yields wherever the world may step before the next. */
export function* capture({ call, world }: Store): Generator<void, Capture> {
  const outlines = JSON.parse(call.captureSaves()) as Outline[];
  const [tick, saves] = [world.tick, new Map<string | null, CapturedSave>()];
  for (const [player, hasLeft, outline] of outlines) {
    const sections: CapturedSave["sections"] = [];
    for (const [key, version, pieces] of outline ?? []) {
      yield;
      const [data, entities] = [call.nextSavePiece(), [] as string[]];
      while (entities.length < (pieces ?? 0)) {
        yield;
        entities.push(call.nextSavePiece());
      }
      sections.push({ key, version, data, entities: pieces === null ? undefined : entities });
    }
    saves.set(player, { hasLeft, sections: outline && sections });
  }
  return { tick, saves };
}

export function captureAtOnce(store: Store): Capture {
  for (const pieces = capture(store); ;) {
    const { done, value } = pieces.next();
    if (done) return value;
  }
}

export const spellSections = ({ sections }: CapturedSave): string[] =>
  sections!.map(({ key, version, data, entities }) => spellSection(key, version, data, entities));

/** Throws if a save could not be opened again, as writing it would lose the last one that can. */
export async function checkSave(
  { sections }: CapturedSave,
  whose: string,
  declared: ReadonlyMap<string, Declared>,
  breathe: () => Promise<void>,
): Promise<void> {
  for (const { key, data } of sections!) {
    const { save } = declared.get(key)!;
    if (!save) continue;
    await breathe();
    const parsed: unknown = JSON.parse(data);
    await breathe();
    await validate(save, parsed).catch((cause: unknown) => {
      const fault = `what ${key}'s read gave fails its schema (${messageOf(cause)})`;
      throw new StepwellError("save-unreadable", `${whose} is not written, as ${fault}: mend the read`, {
        cause,
      });
    });
  }
}
