/** Counting solutions: the built command line from text to text, against the peer's solving alone. */
import path from "node:path";
import { alternate, CLI, figure, printTable, runNode, times } from "./measure.js";
import { timePeer } from "./peers.js";
import { readSet, shuffled, writeLines } from "./sets.js";
import { solveGrids } from "./solving.js";
import type { Settings } from "./speed.js";

const LIMIT = 1000;
const PUZZLES = 16_384;

export async function benchCounting(file: string, { peer, runs, folder }: Settings): Promise<void> {
  const solvable = readSet(file).filter((grid) => solveGrids(Buffer.from(grid), { pick: "any" }).counts[0] > 0);
  const [input, output] = ["input", "output"].map((name) => path.join(folder, name));
  writeLines(input, shuffled(solvable, PUZZLES));
  const flags = ["--count", String(LIMIT), "--output", "csv", "--threads", "1", "-o", output];
  const { ours, theirs } = await alternate(runs, {
    ours: () => runNode([CLI, "solve", input, ...flags]).cpu / PUZZLES,
    theirs: () => timePeer(peer, LIMIT, input, PUZZLES),
  });
  printTable(`Counting to ${LIMIT} (µs of CPU a puzzle)`, [
    {
      Set: path.parse(file).name,
      Ours: figure(ours * 1e6),
      Peer: figure(theirs * 1e6),
      "Our speed": times(theirs / ours),
    },
  ]);
}
