// Finds the browsers that tests drive. No script downloads one.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const PROGRAMS = {
  chromium: {
    names: [
      "chromium",
      "chromium-browser",
      "google-chrome",
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ],
    install: "Chromium or Chrome (on Debian, `apt install chromium`)",
  },
  chromedriver: {
    names: ["chromedriver"],
    install: "the ChromeDriver of your Chromium's version (on Debian, `apt install chromium-driver`)",
  },
  firefox: {
    names: ["firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"],
    install: "Firefox (on Debian, `apt install firefox-esr`)",
  },
  geckodriver: { names: ["geckodriver"], install: "geckodriver (`cargo install geckodriver`)" },
};

/** A program's full path, from the variable of its name in capitals, or else from PATH. */
export function findProgram(program: keyof typeof PROGRAMS): string {
  const { names, install } = PROGRAMS[program];
  const variable = program.toUpperCase();
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/"];
  const given = process.env[variable];
  const paths = given ? [given] : names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = paths.flatMap((path) => [path, `${path}.exe`]).find((path) => existsSync(path));
  if (found) return found;
  throw new Error(`The tests need ${program}: install ${install}, or set ${variable} to its path`);
}

/** Keeps Chromium off the network, and draws WebGL in software. */
export const CHROMIUM_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-dev-shm-usage",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // Chromium will not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
