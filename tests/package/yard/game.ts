import { behaviours } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { meter } from "./meter.plugin.tsx";

export const plugins = [characters(), behaviours(), meter];
