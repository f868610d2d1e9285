// Evaluated twice, as a development server does after an edit.
import { defineTrait } from "stepwell";

globalThis.reloads = (globalThis.reloads ?? 0) + 1;

export const SteadyTrait = defineTrait("steady", { same: 0 });
export const EditedTrait = defineTrait("edited", { version: globalThis.reloads });
