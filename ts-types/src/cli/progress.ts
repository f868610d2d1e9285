// One line on stderr that says what long work is doing. Quick work shows none.
const QUIET_MS = 1000;
/** Between lines in a file or a CI log, where they cannot be overwritten. */
const LOGGED_MS = 5000;
const ERASE = "\r\x1b[K";

export class ProgressLine {
  #line = "";
  #shown = "";
  #next = performance.now() + QUIET_MS;
  readonly #timer = setInterval(() => this.#draw(), 100).unref();

  set(line: string): void {
    this.#line = line;
    this.#draw();
  }

  #draw(): void {
    const { stderr } = process;
    if (this.#line === this.#shown || performance.now() < this.#next) return;
    this.#shown = this.#line;
    if (!stderr.isTTY) this.#next = performance.now() + LOGGED_MS;
    stderr.write(stderr.isTTY ? ERASE + this.#line.slice(0, (stderr.columns || 80) - 1) : `${this.#line}\n`);
  }

  /** Makes way for other text. */
  erase(): void {
    if (!process.stderr.isTTY || !this.#shown) return;
    process.stderr.write(ERASE);
    this.#shown = "";
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
    this.erase();
  }
}
