// Who is in the room, and how good the link to it is.
import { Hud, useQuery, useRoom } from "stepwell/react";
import { KeeperTrait } from "../classes/keeper.plugin.ts";
import { colourOf } from "../looks/keeper.tsx";

const ADDED_MS = 150;

export function Company({
  addedMs,
  onAddedMs,
}: {
  addedMs: number;
  onAddedMs: (roundTripMs: number) => void;
}) {
  const keepers = useQuery(KeeperTrait);
  const link = useRoom(({ status, stats }) =>
    status === "playing" ? `${Math.round(stats.roundTripMs / 10) * 10} ms round trip` : "Reconnecting…",
  );
  if (!link) return null;
  return (
    <Hud area="top-right">
      <section className="stepwell-panel company" aria-label="Room">
        <p>
          {keepers.map((keeper) => (
            <i key={keeper.id} style={{ background: colourOf(keeper.get(KeeperTrait)?.seat) }} />
          ))}
          {keepers.length === 1 ? "1 player" : `${keepers.length} players`}
        </p>
        <label>
          <input
            type="checkbox"
            role="switch"
            checked={addedMs > 0}
            onChange={({ target }) => onAddedMs(target.checked ? ADDED_MS : 0)}
          />
          Add {ADDED_MS} ms
        </label>
        <small>{link}</small>
      </section>
    </Hud>
  );
}
