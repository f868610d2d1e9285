// Builds the game as static files, which play solo from any folder of any web server.
import react from "@vitejs/plugin-react";
import { build, type Plugin } from "vite";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const policy: Plugin = {
  name: "content-security-policy",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
  ],
};

const root = import.meta.dirname;
const outDir = process.argv[2] ?? `${root}/dist`;

await build({
  root,
  base: "./",
  configFile: false,
  plugins: [react(), policy],
  // The policy allows no `data:` URL.
  build: { outDir, assetsInlineLimit: 0, chunkSizeWarningLimit: 1500 },
});
console.log(`Serve ${outDir} with any static file server.`);
