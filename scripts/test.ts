// Runs every test, installing and building what they need.
import { findProgram } from "./browsers.ts";
import { run } from "./commands.ts";

// A missing browser is reported now, and not after minutes of building.
findProgram("chromium");
findProgram("chromedriver");

const stdio = "inherit";
run("npm", ["run", "build"], { stdio });
run("cargo", ["test", "--locked", "--package", "sim-core"], { stdio });
run("npm", ["run", "test:types"], { stdio });
run("npm", ["run", "test:js"], { stdio });
run("npm", ["run", "soak", "--", "--seconds", "20", "--bots", "16", "--any-speed"], { stdio });
run("npm", ["run", "test:wasm"], { stdio });
