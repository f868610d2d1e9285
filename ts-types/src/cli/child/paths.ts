// The game's own files, among the paths of stacks and dumps. Its folder is the working directory.
import { pathToFileURL } from "node:url";

const FOLDER = `${process.cwd().replaceAll("\\", "/")}/`;
/** As Node, Vite's scripts and source maps each write it. */
const SPELLINGS = [pathToFileURL(FOLDER).href, FOLDER.replaceAll(" ", "%20"), FOLDER];

/** Text with each path in it made relative to the game. */
export const fromGame = (text: string): string =>
  SPELLINGS.reduce((rest, folder) => rest.replaceAll(folder, ""), text);

export const isInGame = (text: string): boolean =>
  fromGame(text) !== text && !/node_modules[/\\]/.test(fromGame(text));
