import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/commands.ts";
import { BASKET, Consumer, MINUTES } from "./consumer.ts";

test(
  "installed from a git URL, the package builds itself and runs the example",
  { timeout: 30 * MINUTES },
  async () => {
    using consumer = new Consumer();
    // A repository of the files as they are now, committed or not.
    const repository = join(consumer.folder, "repository");
    const files = await consumer.run(
      "git",
      ["ls-files", "-z", "--cached", "--others", "--exclude-standard"],
      ROOT,
    );
    for (const file of files.split("\0").filter((each) => each && existsSync(join(ROOT, each)))) {
      cpSync(join(ROOT, file), join(repository, file));
    }
    const author = [
      "-c",
      "user.name=Test",
      "-c",
      "user.email=test@example.com",
      "-c",
      "commit.gpgsign=false",
    ];
    for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "Stepwell"]]) {
      await consumer.run("git", args, repository);
    }

    // The same build as a user's, but for a quick profile and dependencies that are compiled already.
    delete consumer.env.CARGO_TARGET_DIR;
    consumer.env.CARGO_BUILD_BUILD_DIR = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
    consumer.env.STEPWELL_PROFILE = "quick";
    await consumer.install(`git+${pathToFileURL(repository).href}`, ["typescript"]);

    expect(await consumer.typecheck("orchard.ts")).toBe("");
    expect(await consumer.runExample()).toEqual(BASKET);
  },
);
