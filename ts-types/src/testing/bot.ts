import type { CommandHandle } from "../define/command.ts";
import type { CommandResult, SendArguments } from "../world/commands.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";

/** A player of `stepwell simulate`. The default export of src/bot.ts is called with each, before every tick. */
export interface Bot {
  /** With latency, her page's. */
  readonly world: World;
  readonly character: Entity;
  /** Counted from 0. */
  readonly index: number;
  /** `sendCommand`, from her. */
  readonly send: <Payload>(
    command: CommandHandle<Payload>,
    payload: SendArguments<NoInfer<Payload>>[0],
  ) => Promise<CommandResult>;
}
