// One room process. It tells its parent of each save that PostgreSQL has acknowledged.
import { onEvent, PlayerTrait, requestSave, type World } from "stepwell";
import { serveColyseus } from "stepwell/colyseus";
import { postgresStore } from "stepwell/postgres";
import { EarnedEvent, mint } from "./game.ts";

export interface Acknowledged {
  readonly player: string;
  readonly coins: number;
}

function build(world: World): void {
  onEvent(world, EarnedEvent, ({ entity, value: { coins } }) => {
    const player = entity.get(PlayerTrait)!.id;
    void requestSave(world).then(({ ok }) => ok && process.send!({ player, coins } satisfies Acknowledged));
  });
}

process.on("disconnect", () => process.exit(1));
const server = await serveColyseus({
  plugins: [mint],
  build,
  redis: process.env.REDIS_URL,
  save: { store: postgresStore({ connectionString: process.env.DATABASE_URL }) },
  authenticate: (name) => name,
  maxPlayers: 2,
  helloSeconds: 30,
});
process.send!(server.url);
