// Compiles the engine once. Each world is an instance of it.
import { StepwellError } from "../errors.ts";

let compiling: Promise<void> | undefined;
let compiled: WebAssembly.Module | undefined;

/** Where the engine's `stepwell.wasm` is: its URL, its bytes, or the module. */
export type EngineSource = string | URL | BufferSource | WebAssembly.Module;

/**
 * Loads the engine; call it before `createGameWorld`. Later calls cost nothing. It finds its wasm file
 * beside the package's code, unless given a `source`.
 */
export function loadEngine(source?: EngineSource): Promise<void> {
  return (compiling ??= compile(source ?? new URL("../generated/stepwell.wasm", import.meta.url)).then(
    (module) => void (compiled = module),
    (error: unknown) => {
      compiling = undefined;
      throw error;
    },
  ));
}

export function engineModule(): WebAssembly.Module {
  if (compiled) return compiled;
  throw new StepwellError(
    "engine-not-loaded",
    "the engine is not loaded yet: write `await loadEngine()` first",
  );
}

async function compile(source: EngineSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !("href" in source)) return WebAssembly.compile(source);
  const url = String(source);
  try {
    return await compileFrom(url);
  } catch (cause) {
    const fix = `serve the package's stepwell.wasm there, or call loadEngine(url) with where it is`;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new StepwellError("engine-not-found", `the engine did not load from ${url} (${reason}): ${fix}`, {
      cause,
    });
  }
}

async function compileFrom(url: string): Promise<WebAssembly.Module> {
  if (url.startsWith("file:")) {
    // Not imported, so that a bundler for the page has nothing to resolve.
    const [files, { fileURLToPath }] = [
      process.getBuiltinModule("node:fs"),
      process.getBuiltinModule("node:url"),
    ];
    return WebAssembly.compile(await files.promises.readFile(fileURLToPath(url)));
  }
  const response = await fetch(url);
  const type = response.headers.get("content-type") ?? "";
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  if (type.includes("html")) throw new Error("the server answered with HTML");
  // Streaming lets the browser cache the compiled code, but needs the right type.
  return type === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
