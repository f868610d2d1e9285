import { execFile, execFileSync } from "node:child_process";
import { globSync } from "node:fs";
import { chown, mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { freePort, type Service, startService } from "./service.ts";

/** Debian keeps the server's programs off the path. */
const program = (name: string) => globSync(`/usr/lib/postgresql/*/bin/${name}`).toSorted().at(-1) ?? name;
const nobody = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));

/** An empty database. `url` is its connection string. */
export async function startPostgres(): Promise<Service> {
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: nobody("-u"), gid: nobody("-g") } : undefined;
  const folder = await mkdtemp(join(tmpdir(), "stepwell-postgres-"));
  const password = crypto.randomUUID();
  await writeFile(join(folder, "password"), password, { mode: 0o644 });
  if (user) await chown(folder, user.uid, user.gid);
  const layout = "-D data -U stepwell -A password --pwfile password -E UTF8 --no-locale --no-sync";
  await promisify(execFile)(program("initdb"), layout.split(" "), { ...user, cwd: folder });

  const port = await freePort();
  return startService({
    url: `postgres://stepwell:${password}@127.0.0.1:${port}/postgres`,
    folder,
    command: [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", `${port}`, "-k", ""],
    user,
    ready: "ready to accept connections",
    // Its immediate shutdown, which needs crash recovery. SIGKILL would leave its backends running.
    crash: "SIGQUIT",
  });
}
