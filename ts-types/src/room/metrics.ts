// What a host tells Prometheus. Every label's value is a word of our own, so no player can add a series.
import { Counter, Gauge, Histogram, Registry } from "@prometheus-io/client";
import { Tally } from "./hosted.ts";

const TICK_BUCKETS = [0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.032, 0.1];

/** Counts that rise on every frame are plain numbers, which are read at a scrape. */
export class Metrics extends Tally {
  bytesSent = 0;
  bytesReceived = 0;
  droppedTicks = 0;
  errors = 0;
  readonly registry = new Registry();
  readonly tickSeconds = new Histogram({
    ...this.#about("stepwell_tick_seconds", "Time to step one room for one tick, and to send what is due."),
    buckets: TICK_BUCKETS,
  });
  readonly refusals = new Counter({
    ...this.#about("stepwell_refusals_total", "Connections turned away, or closed for breaking a limit."),
    labelNames: ["reason"],
  });

  constructor(rooms: () => readonly { readonly playerCount: number }[]) {
    super();
    const players = () => rooms().reduce((sum, room) => sum + room.playerCount, 0);
    const cpuSeconds = ({ user, system } = process.cpuUsage()) => (user + system) / 1e6;
    this.#read("stepwell_rooms", "Rooms that are open.", () => rooms().length);
    this.#read("stepwell_players", "Players who are connected.", players);
    this.#read("stepwell_sent_bytes_total", "Bytes of frames sent.", () => this.bytesSent);
    this.#read("stepwell_received_bytes_total", "Bytes of frames received.", () => this.bytesReceived);
    this.#read("stepwell_corrections_total", "Corrections that pages have reported.", () => this.corrections);
    this.#read("stepwell_refused_commands_total", "Commands that rooms refused.", () => this.refusedCommands);
    this.#read("stepwell_dropped_ticks_total", "Ticks lost by falling behind.", () => this.droppedTicks);
    this.#read("stepwell_errors_total", "Errors of the game's code, and failed saves.", () => this.errors);
    this.#read("process_cpu_seconds_total", "CPU time of this process.", cpuSeconds);
    this.#read("process_resident_memory_bytes", "Memory of this process.", () => process.memoryUsage.rss());
  }

  #about(name: string, help: string) {
    return { name, help, registers: [this.registry] };
  }

  #read(name: string, help: string, value: () => number): void {
    const collect = () => {
      metric.reset();
      metric.inc(value());
    };
    const metric = new (name.endsWith("_total") ? Counter : Gauge)({ ...this.#about(name, help), collect });
  }
}
