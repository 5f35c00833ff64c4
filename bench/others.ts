/** The operations that have no peer: the whole command line, text to text, on one thread. */
import path from "node:path";
import { CELLS, SIDE } from "../lambda/core/grid.js";
import { CLI, figure, median, printTable, runNode } from "./measure.js";
import { shuffled, writeLines } from "./sets.js";
import type { Settings } from "./speed.js";

const FEWEST_PUZZLES = 2000;

const asItIs = (puzzle: string): string => puzzle;
/** Two empty rows of a band can be swapped, so this has several solutions. */
const withoutTwoRows = (puzzle: string): string => puzzle.slice(2 * SIDE).padStart(CELLS, "0");

const WORK: [title: string, args: string[], change: (puzzle: string) => string][] = [
  ["`hint`", ["hint"], asItIs],
  ["`minimize`", ["minimize"], asItIs],
  ["`repair`, with two rows emptied", ["repair"], withoutTwoRows],
  ["`convert` to `spaced`", ["convert", "--output", "spaced"], asItIs],
];

export function benchOthers(name: string, set: string[], { runs, seconds, folder }: Settings): void {
  const [input, output] = ["input", "output"].map((file) => path.join(folder, file));
  const rows = WORK.map(([title, args, change]) => {
    const time = (): number => runNode([CLI, ...args, input, "--threads", "1", "-o", output]).cpu;
    let puzzles = FEWEST_PUZZLES / 2;
    do {
      puzzles *= 2;
      writeLines(input, Array.from(shuffled(set, puzzles), change));
    } while (time() < seconds / 2);
    const cpu = median(Array.from({ length: runs }, time));
    return { Work: title, Puzzles: figure(puzzles), "µs of CPU a puzzle": figure((cpu / puzzles) * 1e6) };
  });
  printTable(`Other operations, on ${name}, start-up included`, rows);
}
