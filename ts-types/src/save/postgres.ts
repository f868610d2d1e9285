// `stepwell/postgres`: saves in PostgreSQL, for rooms on several machines. It needs the package `pg`.
import pg from "pg";
import { checkKeys, wrongArgument } from "../errors.ts";
import type { SaveChange, SaveStore, StoredSave } from "./store.ts";

export interface PostgresOptions {
  /** As `pg` reads it, with `sslmode` and the rest. Without one, it reads PGHOST and its kin. */
  readonly connectionString?: string;
  /** Made on first use. `stepwell_saves` unless given. */
  readonly table?: string;
  /** 4 unless given. */
  readonly maxConnections?: number;
}

export interface PostgresStore extends SaveStore, AsyncDisposable {
  /** Ends its connections. Close its rooms first. */
  close(): Promise<void>;
}

const TIMEOUT_MS = 10_000;

export function postgresStore(options: PostgresOptions = {}): PostgresStore {
  checkKeys("postgresStore", options, ["connectionString", "table", "maxConnections"]);
  const { connectionString, table: name = "stepwell_saves", maxConnections: max = 4 } = options;
  if (typeof name !== "string" || name === "") throw wrongArgument("postgresStore", "a table's name", name);
  if (!Number.isInteger(max) || max < 1) throw wrongArgument("maxConnections", "a whole number from 1", max);
  const table = pg.escapeIdentifier(name);
  const timeouts = { connectionTimeoutMillis: TIMEOUT_MS, query_timeout: TIMEOUT_MS };
  const pool = new pg.Pool({ connectionString, max, allowExitOnIdle: true, ...timeouts });
  // A lost connection also fails its query, or is replaced before the next.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));

  let made: Promise<unknown> | undefined;
  async function makeTable(): Promise<void> {
    const { rows } = await pool.query<{ found: unknown }>("SELECT to_regclass($1) AS found", [table]);
    if (rows[0].found) return;
    // Two processes that make it at once would collide, even with IF NOT EXISTS.
    await pool.query(`SELECT pg_advisory_xact_lock(hashtext('stepwell'));
      CREATE TABLE IF NOT EXISTS ${table} (key text PRIMARY KEY, revision text NOT NULL, data text NOT NULL)`);
  }
  const ready = () =>
    (made ??= makeTable().catch((error: unknown) => {
      made = undefined;
      throw error;
    }));

  async function commit(client: pg.PoolClient, changes: readonly SaveChange[]): Promise<boolean> {
    await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED;
      SET LOCAL idle_in_transaction_session_timeout = ${TIMEOUT_MS};
      SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`);
    // In one order everywhere, so that two writes cannot deadlock.
    for (const { key, revision, data, expected } of changes.toSorted((a, b) => (a.key < b.key ? -1 : 1))) {
      const { rowCount } = await (expected === undefined
        ? client.query(
            `INSERT INTO ${table} (key, revision, data) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
            [key, revision, data],
          )
        : client.query(`UPDATE ${table} SET revision = $2, data = $3 WHERE key = $1 AND revision = $4`, [
            key,
            revision,
            data,
            expected,
          ]));
      if (rowCount !== 1) return client.query("ROLLBACK").then(() => false);
    }
    return client.query("COMMIT").then(() => true);
  }

  let closing: Promise<void> | undefined;
  const close = () => (closing ??= pool.end());
  return {
    async read(keys) {
      await ready();
      const select = `SELECT key, revision, data FROM ${table} WHERE key = ANY($1)`;
      const { rows } = await pool.query<StoredSave & { key: string }>(select, [keys]);
      const found = new Map(rows.map(({ key, revision, data }) => [key, { revision, data }]));
      return keys.map((key) => found.get(key));
    },
    async write(changes) {
      await ready();
      const client = await pool.connect();
      try {
        const written = await commit(client, changes);
        client.release();
        return written;
      } catch (error) {
        client.release(true);
        throw error;
      }
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
