import { CELLS } from "../../core/grid.js";
import { compileWasm } from "../../core/wasm.js";
import type { Work } from "../../core/work.js";
import kernelBase64 from "./kernel.wasm";

type Global = "CAPACITY" | "PUZZLES" | "FIRST" | "SECOND" | "FOUND" | "SPENT" | "QUEUE" | "DOUBTED" | "guesses";

interface Kernel extends Record<Global, { value: number }> {
  memory: { buffer: ArrayBuffer };
  begin(grids: number, limit: number, budget: number, inOrder: boolean, sharing: boolean, doubting: boolean): void;
  advance(rounds: number): number;
}

export interface Search {
  /** Stop a grid at this many solutions. */
  limit: number;
  /** Give a grid up after this many rounds. */
  budget: number;
  /** Branch on the first open cell, so that solutions are met smallest first. */
  inOrder?: boolean;
  /** Let idle lanes help with the last grids. The rounds, and which solutions come first, then depend on the batch. */
  sharing?: boolean;
  /** In each grid's `doubted` cell, allow every digit but the given one. */
  doubting?: boolean;
}

/** V8 swaps in optimised code only between calls, and a search can only be interrupted between them. */
const ROUNDS_A_CALL = 64;

/** Of all searches on this thread; for the benchmark. */
export const statistics = { guesses: 0 };

let compiled: WebAssembly.Module | undefined;

function instantiate(): Kernel {
  compiled ??= compileWasm(kernelBase64);
  return new WebAssembly.Instance(compiled).exports as unknown as Kernel;
}

/** The WebAssembly kernel and views of its memory, indexed by grid. */
export class Engine {
  private readonly kernel = instantiate();
  private readonly capacity = this.kernel.CAPACITY.value;
  readonly puzzles = this.grids("PUZZLES");
  /** The first two solutions that the last search met. */
  readonly first = this.grids("FIRST");
  readonly second = this.grids("SECOND");
  readonly found = this.numbers("FOUND");
  /** Rounds spent; above the budget where the search was given up. */
  readonly spent = this.numbers("SPENT");
  readonly doubted = new Uint16Array(this.kernel.memory.buffer, this.kernel.DOUBTED.value, this.capacity);
  private readonly queue = this.numbers("QUEUE");

  /** Searches the listed grids of `puzzles`, or the first so many, and returns those that used up the budget. */
  *search(grids: number[] | number, search: Search): Work<number[]> {
    const { limit, budget, inOrder = false, sharing = false, doubting = false } = search;
    const size = typeof grids === "number" ? grids : grids.length;
    if (size === 0) return [];
    this.enqueue(grids);
    this.kernel.begin(size, limit, budget, inOrder, sharing, doubting);
    while (this.kernel.advance(ROUNDS_A_CALL)) yield;
    statistics.guesses += this.kernel.guesses.value;
    return this.overspent(size, budget);
  }

  private enqueue(grids: number[] | number): void {
    const { queue } = this;
    if (typeof grids !== "number") queue.set(grids);
    else for (let at = 0; at < grids; at++) queue[at] = at;
  }

  private overspent(size: number, budget: number): number[] {
    const { queue, spent } = this;
    const givenUp: number[] = [];
    for (let at = 0; at < size; at++) if (spent[queue[at]] > budget) givenUp.push(queue[at]);
    return givenUp;
  }

  private grids(name: Global): Uint8Array {
    return new Uint8Array(this.kernel.memory.buffer, this.kernel[name].value, this.capacity * CELLS);
  }

  private numbers(name: Global): Int32Array {
    return new Int32Array(this.kernel.memory.buffer, this.kernel[name].value, this.capacity);
  }
}

/** An engine takes a few megabytes, so those that a crowd of requests needed are not all kept. */
const MOST_IDLE_ENGINES = 4;
const idle: Engine[] = [];

/** Lends the work an engine of its own, since other work may run whenever it yields. */
export function* withEngine<Result>(work: (engine: Engine) => Work<Result>): Work<Result> {
  const engine = idle.pop() ?? new Engine();
  try {
    return yield* work(engine);
  } finally {
    if (idle.length < MOST_IDLE_ENGINES) idle.push(engine);
  }
}
