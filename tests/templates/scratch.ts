// Vitest's global setup: one folder outside the checkout that all the test files of a run share.
import { mkdtempDisposableSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    scratch: string;
  }
}

export default function makeScratch(project: TestProject): () => void {
  const folder = mkdtempDisposableSync(join(realpathSync(tmpdir()), "stepwell-run-"));
  project.provide("scratch", folder.path);
  return () => folder.remove();
}
