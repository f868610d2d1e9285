// Installed, the MCP SDK and Zod take 22 MB of every game. The part that the tools use is under 1 MB.
import { globSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./commands.ts";

/** Replaces each module in `folder` with one that holds the libraries that it exports, beside their licences. */
export async function bundleLibraries(folder: string): Promise<void> {
  const { build } = await import("vite");
  await build({
    configFile: false,
    root: ROOT,
    logLevel: "warn",
    ssr: { noExternal: true },
    build: {
      ssr: true,
      minify: true,
      outDir: folder,
      emptyOutDir: false,
      license: { fileName: "LICENSES.md" },
      rolldownOptions: {
        input: globSync(join(folder, "*.js")),
        output: { chunkFileNames: "shared-[hash].js", comments: false },
      },
    },
  });
}
