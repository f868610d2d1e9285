import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const policy: Plugin = {
  name: "content-security-policy",
  // The development server needs inline scripts and styles.
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
  ],
};

export default defineConfig({
  // The built files play from any folder of any web server.
  base: "./",
  plugins: [react(), policy],
  // The policy allows no `data:` URL.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1500 },
});
