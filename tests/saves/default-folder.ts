// Each test gets its own place for the files that `serveRoom` saves by default. So does any process that it starts.
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach } from "vitest";

const folder = join(tmpdir(), `stepwell-saves-${crypto.randomUUID()}`);
process.env.STEPWELL_SAVES = join(folder, "file");
beforeEach(({ task }) => void (process.env.STEPWELL_SAVES = join(folder, task.id)));
afterAll(() => rmSync(folder, { recursive: true, force: true }));
