// A world's entities as the rows of a tree.
import { AttachmentTrait, NameTrait } from "../generated/handles.ts";
import type { Entity } from "../world/entity.ts";
import { storeOf, type World } from "../world/world.ts";

export interface Branch {
  readonly entity: Entity;
  readonly id: number;
  /** The rarest first, as that says most about it. */
  readonly traits: string[];
  readonly children: Branch[];
  name?: string;
  parent?: Branch;
}

export interface Row {
  readonly branch: Branch;
  readonly depth: number;
}

/** Every entity in order of id, each holding those that are attached to it. */
export function readBranches(world: World): Branch[] {
  const store = storeOf("Devtools", world);
  const { "": slots, ...holders } = JSON.parse(store.call.listHolders()) as Record<string, number[]>;
  const bySlot = new Map<number, Branch>();
  for (const slot of slots) {
    const entity = store.entityAt(slot);
    bySlot.set(slot, { entity, id: entity.id, traits: [], children: [] });
  }
  for (const [trait, held] of Object.entries(holders).sort(
    ([, one], [, other]) => one.length - other.length,
  )) {
    if (trait !== NameTrait.definition.name) for (const slot of held) bySlot.get(slot)?.traits.push(trait);
  }
  const branches = [...bySlot.values()].sort((one, other) => one.id - other.id);
  for (const branch of branches) {
    branch.name = branch.entity.get(NameTrait)?.name;
    branch.parent = bySlot.get(branch.entity.get(AttachmentTrait)?.parent?.slot ?? -1);
    branch.parent?.children.push(branch);
  }
  return branches;
}

/** The rows that show. A search lists flatly whatever has each of its words in a name or a trait, or as `#id`. */
export function rowsOf(branches: readonly Branch[], search: string, folded: ReadonlySet<Entity>): Row[] {
  const words = search.toLowerCase().match(/\S+/g);
  if (words) {
    const matches = ({ id, name = "", traits }: Branch) => {
      const text = `${name} ${traits.join(" ")}`.toLowerCase();
      return words.every((word) => word === `#${id}` || word === `${id}` || text.includes(word));
    };
    return branches.filter(matches).map((branch) => ({ branch, depth: 0 }));
  }
  const rows: Row[] = [];
  const waiting = branches
    .filter(({ parent }) => !parent)
    .map((branch) => ({ branch, depth: 0 }))
    .reverse();
  for (let row; (row = waiting.pop());) {
    rows.push(row);
    if (folded.has(row.branch.entity)) continue;
    for (const branch of row.branch.children.toReversed()) waiting.push({ branch, depth: row.depth + 1 });
  }
  return rows;
}
