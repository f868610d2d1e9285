import { defineConfig } from "vitest/config";

// Tests import "stepwell", so they run against the built package, loaded by Node as a user's would be.
export default defineConfig({
  test: {
    include: ["tests/**/*.test.{ts,tsx}"],
    setupFiles: ["tests/saves/default-folder.ts"],
    server: { deps: { external: [/\/dist\//] } },
    globalSetup: "tests/templates/scratch.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
