import { ControlledTrait } from "stepwell";
import { useCharacter, useCommand, useHas, useQuery, useRoom, useTrait } from "stepwell/react";
import { DASH_COST, StaminaTrait } from "../abilities/dash.plugin.ts";
import { BreadTrait, ducklings } from "../behaviours/ducklings.plugin.ts";
import { colourOf } from "../looks/pilgrim.tsx";

const ADDED_MS = 150;

interface LinkProps {
  addedMs: number;
  onAddedMs: (roundTripMs: number) => void;
}

export function Hud(link: LinkProps) {
  return (
    <div className="hud">
      <section className="card">
        <h1>Stepwell</h1>
        <Players />
        <Link {...link} />
      </section>
      <section className="card bar">
        <Stamina />
        <Bread />
        <p className="keys">
          <kbd>WASD</kbd> or click to walk · <kbd>Space</kbd> jump · <kbd>Shift</kbd> dash · drag to look
        </p>
      </section>
    </div>
  );
}

function Players() {
  const players = useQuery(ControlledTrait);
  return (
    <p>
      {players.map(({ id }) => (
        <i key={id} className="dot" style={{ background: colourOf(id) }} />
      ))}
      {players.length === 1 ? "1 player" : `${players.length} players`}
    </p>
  );
}

function Link({ addedMs, onAddedMs }: LinkProps) {
  const status = useRoom()?.status;
  const roundTripMs = useRoom(({ stats }) => Math.round(stats.roundTripMs / 10) * 10);
  const corrections = useRoom(({ stats }) => stats.corrections);
  if (!status) return <p>Playing alone</p>;
  return (
    <>
      <p>
        {status === "playing" ? `${roundTripMs} ms round trip · ${corrections} corrections` : "Reconnecting…"}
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
    </>
  );
}

function Stamina() {
  const stamina = useTrait(useCharacter(), StaminaTrait, ({ current, maximum }) => ({
    current: Math.floor(current),
    maximum,
  }));
  return (
    <label>
      Stamina
      <progress
        className={stamina && stamina.current < DASH_COST ? "spent" : ""}
        value={stamina?.current ?? 0}
        max={stamina?.maximum}
      />
    </label>
  );
}

function Bread() {
  const holding = useHas(useCharacter(), BreadTrait);
  const { send, refusal } = useCommand(ducklings.commands.offer);
  return (
    <>
      <button onClick={() => void send({ bread: !holding })}>
        {holding ? "Put the bread away" : "Hold out bread"}
      </button>
      {refusal && <p role="status">{refusal}</p>}
    </>
  );
}
