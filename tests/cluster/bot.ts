// A player who earns coins without rest, and joins again when her room has gone, as `<Game>` does.
import { setTimeout as sleep } from "node:timers/promises";
import { joinRoom, onEvent, type Page, sendCommand, StepwellError } from "stepwell";
import { matchmake } from "stepwell/colyseus/page";
import { CoinsTrait, EarnedEvent, mint } from "./game.ts";

/** Her time in one room. */
interface Stay {
  readonly page: Page;
  /** The coins that she came in with. */
  restored?: number;
  /** Commands that the room has run. */
  earned: number;
  /** The count that each event told of. */
  readonly heard: number[];
  interruptions: number;
}

export class Bot implements AsyncDisposable {
  readonly name: string;
  readonly stays: Stay[] = [];
  /** Commands sent, answered or not. */
  asked = 0;
  #isEarning = true;
  readonly #life: Promise<void>;
  readonly #frames = setInterval(() => this.stay.page.advance(performance.now()), 16);

  constructor(name: string, url: string) {
    this.name = name;
    this.#life = this.#live(url);
  }

  get stay(): Stay {
    return this.stays.at(-1)!;
  }

  /** Why she has given up, if she has. */
  get failure(): Error | undefined {
    const { error } = this.stay.page;
    return error instanceof StepwellError && error.code === "room-restarted" ? undefined : error;
  }

  /** Resolves once her last command is answered. */
  rest(): Promise<void> {
    this.#isEarning = false;
    return this.#life;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isEarning = false;
    clearInterval(this.#frames);
    this.stay.page.close();
    await this.#life;
  }

  async #live(url: string): Promise<void> {
    do {
      const page = joinRoom({ plugins: [mint], connect: matchmake(url), credentials: this.name });
      const stay: Stay = { page, earned: 0, heard: [], interruptions: 0 };
      this.stays.push(stay);
      page.onStatus((status) => status === "reconnecting" && stay.interruptions++);
      onEvent(
        page.world,
        EarnedEvent,
        ({ entity, value }) => entity === page.character && stay.heard.push(value.coins),
      );
      for (; this.#isEarning && page.status !== "closed"; await sleep(50)) {
        stay.restored ??= page.character?.get(CoinsTrait)?.coins;
        if (stay.restored === undefined || page.status !== "playing") continue;
        this.asked++;
        if ((await sendCommand(page.world, mint.commands.earn, {})).ok) stay.earned++;
      }
      if (page.status === "closed") page.close();
    } while (this.#isEarning && !this.failure);
  }
}
