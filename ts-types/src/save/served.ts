import { fileStore } from "./files.ts";
import { checkSaveOptions, type SaveOptions } from "./options.ts";

/** The save options of one of `serveRoom`'s rooms: files unless given, and a world named after the room. */
export function servedSaves(given: SaveOptions | false | undefined, roomId: string): SaveOptions | false {
  if (given === false) return false;
  const { store = fileStore(process.env.STEPWELL_SAVES || ".stepwell/saves"), ...rest } =
    checkSaveOptions(given);
  return { ...rest, store, world: [rest.world, roomId].filter(Boolean).join("/") };
}
