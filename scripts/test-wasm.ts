// Runs the bindings' own suite in headless Chromium, or with --firefox in Firefox.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { CHROMIUM_FLAGS, findProgram } from "./browsers.ts";
import { ROOT, run } from "./commands.ts";
import { installCargoTool, installWasmBindgen, installWasmTarget } from "./toolchain.ts";

const { firefox } = parseArgs({ options: { firefox: { type: "boolean" } } }).values;
const [browser, capabilities] = firefox
  ? [
      ["--firefox", "--geckodriver", findProgram("geckodriver")],
      { "moz:firefoxOptions": { binary: findProgram("firefox") } },
    ]
  : [
      ["--chrome", "--chromedriver", findProgram("chromedriver")],
      { "goog:chromeOptions": { binary: findProgram("chromium"), args: CHROMIUM_FLAGS } },
    ];

installWasmTarget();
installWasmBindgen();
installCargoTool("wasm-pack", "wasm-pack", "0.15.1");

const settings = join(ROOT, "target", "webdriver.json");
mkdirSync(join(ROOT, "target"), { recursive: true });
writeFileSync(settings, JSON.stringify(capabilities));
run(
  "wasm-pack",
  [
    "test",
    "--headless",
    "--mode",
    "no-install",
    ...browser,
    "wasm-bindings",
    "--locked",
    "--profile",
    "quick",
  ],
  {
    env: { ...process.env, WASM_BINDGEN_TEST_WEBDRIVER_JSON: settings, WASM_BINDGEN_TEST_TIMEOUT: "300" },
  },
);
