// A dialog's definition, built a node at a time.
import { checkKeys, StepwellError } from "../errors.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import { checkAmount, checkList, checkText, closuresOf, file, leadsNowhere } from "./library.ts";
import { checkName } from "./registry.ts";

/** What a dialog's functions are handed. */
export interface DialogScope {
  readonly world: World;
  readonly player: Entity;
  readonly npc: Entity;
}

/** Text, or a function that fills values into it each time that it is shown. */
export type DialogText = string | ((scope: DialogScope) => string);

export interface DialogChoice {
  readonly text: DialogText;
  /** Without it, the choice ends the conversation. */
  readonly to?: string;
  /** It is offered only if this holds, which is asked again when she picks it. */
  readonly if?: (scope: DialogScope) => boolean;
  readonly do?: (scope: DialogScope) => void;
}

export interface DialogNode {
  readonly line: DialogText;
  /** The dialog's own unless given. */
  readonly speaker?: string;
  /** Runs each time that she comes to this node, before its line is made. */
  readonly enter?: (scope: DialogScope) => void;
  readonly choices?: readonly DialogChoice[];
  /** Where it goes with no choice to offer, or after `seconds`. Without it, the conversation ends. */
  readonly next?: string;
  readonly seconds?: number;
}

export interface DialogOptions {
  readonly speaker?: string;
  /** The metres past which she has walked away; 6 unless given. It may be `Infinity`. */
  readonly range?: number;
}

export interface DialogBuilder<Nodes extends string = never> {
  node<const Name extends string>(name: Name, node: DialogNode): DialogBuilder<Nodes | Name>;
  /** Checks and declares the dialog, and gives its name. It opens on `first`, or else on its first node. */
  start(first?: Nodes): string;
}

const { closure, supplied } = closuresOf((world, player, npc): DialogScope => ({ world, player, npc: npc! }));

/** Begins a dialog for every world. Write it once, at module scope, and end it with `.start()`. */
export function dialog(name: string, options: DialogOptions = {}): DialogBuilder {
  checkName("dialog", name);
  const owner = `The dialog "${name}"`;
  checkKeys(owner, options, ["speaker", "range"]);
  const { speaker = "", range = 6 } = options;
  if (range !== Infinity) checkAmount(`${owner}, range`, range);
  const nodes = new Map<string, DialogNode>();

  function target(place: string, node: string | undefined): string | undefined {
    if (node === undefined || nodes.has(node)) return node;
    throw leadsNowhere(place, node, nodes.keys());
  }

  function choiceOf(place: string, choice: DialogChoice) {
    checkKeys(place, choice, ["text", "to", "if", "do"]);
    return {
      text: supplied(`${place}, text`, choice.text, checkText),
      to: target(place, choice.to),
      condition: closure(`${place}, if`, "verdict", choice.if),
      action: closure(`${place}, do`, "nothing", choice.do),
    };
  }

  function nodeOf([key, node]: [string, DialogNode]) {
    const place = `${owner}, node "${key}"`;
    checkKeys(place, node, ["line", "speaker", "enter", "choices", "next", "seconds"]);
    return {
      name: key,
      speaker: checkText(`${place}, speaker`, node.speaker ?? speaker),
      line: supplied(`${place}, line`, node.line, checkText),
      enter: closure(`${place}, enter`, "nothing", node.enter),
      choices: checkList(`${place}, choices`, node.choices ?? []).map((each, index) =>
        choiceOf(`${place}, choice ${index}`, each),
      ),
      next: target(`${place}, next`, node.next),
      seconds: node.seconds === undefined ? undefined : checkAmount(`${place}, seconds`, node.seconds),
    };
  }

  function start(first = nodes.keys().next().value ?? ""): string {
    const script = { name, range, start: target(`${owner}, start`, first), nodes: Array.from(nodes, nodeOf) };
    file(start, ["dialog", name], script);
    return name;
  }

  const builder: DialogBuilder<string> = {
    start,
    node(key, node) {
      checkName(`${owner}, node`, key);
      if (nodes.has(key))
        throw new StepwellError("defined-twice", `${owner} has two nodes named "${key}": rename one`);
      nodes.set(key, node);
      return builder;
    },
  };
  return builder;
}
