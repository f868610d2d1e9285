"use client";
// The foe that a player has selected. It is the page's alone: each cast or shot names it.
import { CastStartedEvent } from "../../generated/handles.ts";
import { useSession } from "../../react/context.ts";
import type { Session } from "../../react/session.ts";
import type { Entity } from "../../world/entity.ts";
import { onEvent } from "../../world/events.ts";
import { firstCharacter } from "../../world/input.ts";
import { isStanding } from "./aim.ts";

export class Selection {
  readonly #session: Session;
  #target: Entity | undefined;

  constructor(session: Session) {
    const { world } = (this.#session = session);
    if (!world.plugins.some(({ name }) => name === "abilities")) return;
    onEvent(world, CastStartedEvent, ({ entity, value: { target } }) => {
      if (entity === firstCharacter(world) && target !== entity) this.#target = this.target ?? target;
    });
  }

  get target(): Entity | undefined {
    if (this.#target && !isStanding(this.#target)) this.#target = undefined;
    return this.#target;
  }

  readonly select = (target: Entity | undefined): void => {
    this.#target = target;
    this.#session.notify();
  };
}

const selections = new WeakMap<Session, Selection>();

export const useSelection = (): Selection =>
  selections.getOrInsertComputed(useSession(), (session) => new Selection(session));
