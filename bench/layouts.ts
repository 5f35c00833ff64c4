/** Real files against plain lines, from text to text through the command line, each with its own default output. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { alternate, CLI, figure, printTable, runNode, times } from "./measure.js";
import { checkAnswers, shuffled, writeLines } from "./sets.js";
import type { Settings } from "./speed.js";

const PUZZLES = 2_000_000;
const PLAIN = "Plain lines";

type Write = (puzzle: string, number: number, solution: string) => string;

const rowsOf = (grid: string): string[] => grid.match(/.{9}/g) as string[];

const LAYOUTS: Record<string, Write> = {
  "`id puzzle rating` lines": (puzzle, number) => `${number.toString(16).padStart(12, "0")} ${puzzle}  1.2`,
  "JSON Lines with id, puzzle and solution": (puzzle, id, solution) => JSON.stringify({ id, puzzle, solution }),
  "Titled blocks": (puzzle, number) => `Grid ${number}\n${rowsOf(puzzle).join("\n")}`,
  "Spaced rows": (puzzle) => rowsOf(puzzle).reduce((text, row) => `${text}${[...row].join(" ")}\n`, ""),
};

export async function benchLayouts(name: string, set: string[], { runs, folder }: Settings): Promise<void> {
  const output = path.join(folder, "solved");
  const fileOf = (index: number): string => path.join(folder, `layout-${index}`);
  const solve = (file: string, ...flags: string[]): number =>
    runNode([CLI, "solve", file, "--threads=1", "-o", output, ...flags]).cpu;

  const puzzles = [...shuffled(set, PUZZLES)];
  const [plain, single] = [path.join(folder, "plain"), path.join(folder, "single")];
  writeLines(plain, puzzles);
  writeLines(single, puzzles.slice(0, 1));
  solve(plain);
  const solved = readFileSync(output);
  checkAnswers(readFileSync(plain), solved);
  const solutions = solved.toString().split("\n");
  function* written(write: Write): Generator<string> {
    for (const [at, puzzle] of puzzles.entries()) yield write(puzzle, at + 1, solutions[at]);
  }
  for (const [index, [layout, write]] of Object.entries(LAYOUTS).entries()) {
    writeLines(fileOf(index), written(write));
    solve(fileOf(index), "--output=lines");
    if (!readFileSync(output).equals(solved)) throw new Error(`${layout} gave other solutions than plain lines`);
  }

  const { startUp, ...seconds } = await alternate<string>(runs, {
    startUp: () => solve(single),
    [PLAIN]: () => solve(plain),
    ...Object.fromEntries(Object.keys(LAYOUTS).map((layout, index) => [layout, () => solve(fileOf(index))])),
  });
  printTable(
    `Layouts, text to text on ${name}, without start-up`,
    Object.entries(seconds).map(([layout, cpu]) => ({
      Layout: layout,
      "µs of CPU a puzzle": figure(((cpu - startUp) / PUZZLES) * 1e6),
      "Times plain lines": times((cpu - startUp) / (seconds[PLAIN] - startUp)),
    })),
  );
}
