/** `check` on a million plain records, against another build, and on replies of growing length. */
import { writeFileSync } from "node:fs";
import path from "node:path";
import { BATCH_CASES } from "../lambda/core/batch.js";
import { CLASSIC } from "../lambda/core/geometry.js";
import { gridText } from "../lambda/core/grid.js";
import { CLI, figure, middleOf, printTable, runNode, times, type Usage } from "./measure.js";
import { shuffled, writeLines } from "./sets.js";
import { solveGrids } from "./solving.js";
import type { Settings } from "./speed.js";

const RECORDS = 1_000_000;
const REPLY_MEGABYTES = [1, 2, 4];
/** `check` exits with this where an answer is wrong. */
const SOME_WRONG = 1;

interface Pair {
  puzzle: string;
  solution: string;
}

function benchRecords(name: string, pairs: Pair[], { baseline, runs, folder }: Settings): void {
  function write(
    file: string,
    lineOf: (pair: Pair, index: number) => string,
    header?: string,
    length = RECORDS,
  ): string {
    function* lines(): Generator<string> {
      if (header) yield header;
      for (let index = 0; index < length; index++) yield lineOf(pairs[index % pairs.length], index);
    }
    writeLines(path.join(folder, file), lines());
    return path.join(folder, file);
  }
  const both = ({ puzzle, solution }: Pair): string => `${puzzle},${solution}`;
  const puzzles = write("puzzles", ({ puzzle }) => puzzle);
  const answers = write("answers", ({ solution }) => solution);
  const someWrong = write("wrong", ({ puzzle, solution }, index) => (index % 10 ? solution : puzzle));
  const withIds = write("ids", (pair, index) => `${index},${both(pair)}`, "id,puzzle,solution");
  const records = write("records", both, "quizzes,solutions");
  const fewer = write("fewer", both, "quizzes,solutions", RECORDS / 4);

  // The other build may need two files, and has no `partial`.
  const trials: [title: string, ours: string[], other: string[], exitCode?: number][] = [
    ["Two files of lines", [puzzles, answers], [puzzles, answers]],
    ["The same as JSON", [puzzles, answers, "--output", "json"], [puzzles, answers, "--output", "json"]],
    ["A tenth wrong", [puzzles, someWrong], [puzzles, someWrong], SOME_WRONG],
    ["With `partial`", [puzzles, answers, "--partial"], [puzzles, answers]],
    ["Two CSV files with ids", [withIds, withIds], [withIds, withIds]],
    ["One CSV file", [records, "--output", "text"], [records, records]],
    ["A quarter of it", [fewer, "--output", "text"], [fewer, fewer]],
  ];
  const rows = trials.map(([title, args, otherArgs, exitCode]) => {
    const [ours, other]: Usage[][] = [[], []];
    const out = ["-o", path.join(folder, "judged")];
    for (let run = 0; run < runs; run++) {
      ours.push(runNode([CLI, "check", ...args, "--threads", "1", ...out], exitCode));
      if (baseline) other.push(runNode([baseline, "check", ...otherArgs, ...out], exitCode));
    }
    return {
      Input: title,
      "CPU s": figure(middleOf(ours, "cpu")),
      "Other's": figure(middleOf(other, "cpu")),
      "Our speed": times(middleOf(other, "cpu") / middleOf(ours, "cpu")),
      "Peak MB": figure(middleOf(ours, "megabytes")),
      "Other's MB": figure(middleOf(other, "megabytes")),
    };
  });
  printTable(`Judging ${figure(RECORDS)} answers, on ${name}`, rows);
}

/** A model that thinks aloud: prose, rows that come to nothing and earlier tries, and then the answer. */
function benchReplies({ puzzle, solution }: Pair, { runs, folder }: Settings): void {
  const rows = (grid: string): string => grid.replace(/.{9}/g, (row) => `${[...row].join(" ")}\n`);
  const thought = `Row 1 lacks 1, 5 and 6, so r1c2 is 5: [1, 5, 6].\n${rows(solution.slice(0, 27))}No. Again:\n${rows(puzzle)}`;
  const file = path.join(folder, "reply");
  const table = REPLY_MEGABYTES.map((megabytes) => {
    const answer = `${thought.repeat((megabytes * 1e6) / thought.length)}The answer:\n${rows(solution)}`;
    writeFileSync(file, `${JSON.stringify({ puzzle, answer })}\n`);
    const usages = Array.from({ length: runs }, () => runNode([CLI, "check", file, "--input", "jsonl"]));
    return { "MB of reply": String(megabytes), "CPU s": figure(middleOf(usages, "cpu")) };
  });
  printTable("Judging one long reply", table);
}

export function benchGrading(name: string, set: string[], settings: Settings): void {
  const puzzles = [...shuffled(set, BATCH_CASES)];
  const { solutions } = solveGrids(Buffer.from(puzzles.join("")), { pick: "any" });
  const pairs = puzzles.map((puzzle, index) => ({ puzzle, solution: gridText(solutions, index, CLASSIC) }));
  benchRecords(name, pairs, settings);
  benchReplies(pairs[0], settings);
}
