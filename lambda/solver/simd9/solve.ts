/** The 9×9 solver: which searches of the kernel a verdict takes. */
import { CLASSIC } from "../../core/geometry.js";
import { CELLS, gridAt } from "../../core/grid.js";
import { copyOf } from "../../core/spare.js";
import { ABORTED, FOUND, MULTIPLE, UNIQUE, UNSOLVABLE } from "../../core/status.js";
import type { Work } from "../../core/work.js";
import { type Doubts, type Findings, type Goal, newVerdicts, type Solver, type Verdicts } from "../solver.js";
import { BUDGET_A_SOLUTION, EAGER_BUDGET, QUICK_BUDGET, THOROUGH_BUDGET } from "./budget.js";
import { descend } from "./descent.js";
import { type Engine, withEngine } from "./engine.js";

/** By the number of solutions found, up to two. */
const STATUS_BY_SOLUTIONS = [UNSOLVABLE, UNIQUE, MULTIPLE];

/** Some grids of the batch, or how many it has, for all of them. */
type Chosen = number[] | number;

/** Returns the grids with several solutions. */
function recordCounts(verdicts: Verdicts, { found, spent }: Engine, chosen: Chosen, limit: number): number[] {
  const { statuses, counts, exact, steps } = verdicts;
  const several: number[] = [];
  const all = typeof chosen === "number";
  for (let at = 0; at < (all ? chosen : chosen.length); at++) {
    const grid = all ? at : chosen[at];
    steps[grid] += spent[grid];
    counts[grid] = found[grid];
    exact[grid] = found[grid] < limit ? 1 : 0;
    statuses[grid] = limit === 1 && found[grid] === 1 ? FOUND : STATUS_BY_SOLUTIONS[Math.min(2, found[grid])];
    if (found[grid] > 1) several.push(grid);
  }
  return several;
}

/** Whether the goal is the usual one: the two smallest solutions, within the solver's own budget. */
function isUsual({ pick, count, budget }: Goal): boolean {
  return pick === "first" && count === undefined && budget === undefined;
}

/** Finds how many solutions each grid has, up to the limit. Returns the grids for which that is not the last word. */
function* count(kernel: Engine, verdicts: Verdicts, chosen: Chosen, goal: Goal): Work<number[]> {
  const { pick, count, budget = Infinity } = goal;
  const { statuses, exact, steps } = verdicts;
  const { found, spent } = kernel;
  const limit = pick === "any" ? 1 : (count ?? 2);
  const extra = BUDGET_A_SOLUTION * limit;
  const [quick, thorough] = [QUICK_BUDGET, THOROUGH_BUDGET].map((usual) => Math.min(budget, usual + extra));

  // Sharing changes only which solutions of several come first, and those are all searched again, in order.
  const stubborn = yield* kernel.search(chosen, { limit, budget: quick, sharing: isUsual(goal) });
  for (const grid of stubborn) steps[grid] += spent[grid];
  const givenUp = yield* kernel.search(stubborn, { limit, budget: thorough, counting: true });

  const several = recordCounts(verdicts, kernel, chosen, limit);
  for (const grid of givenUp) {
    exact[grid] = 0;
    statuses[grid] = ABORTED;
  }
  return pick === "any" ? [] : [...several, ...givenUp.filter((grid) => found[grid] < 2)];
}

/** Whether most grids of the last large batch had several solutions. It picks the route, and never changes a verdict. */
let expectSeveral = false;
const LARGE_BATCH = 256;

/** Where most grids would be searched in order anyway, does that first. Returns the grids that this leaves open. */
function* searchEagerly(kernel: Engine, verdicts: Verdicts, size: number): Work<number[]> {
  const open = yield* kernel.search(size, { limit: 2, budget: EAGER_BUDGET, inOrder: true });
  recordCounts(verdicts, kernel, size, 2);
  return open;
}

function isMostlyMultiple({ statuses }: Verdicts): boolean {
  let several = 0;
  for (let grid = 0; grid < LARGE_BATCH; grid++) if (statuses[grid] === MULTIPLE) several++;
  return several > LARGE_BATCH / 2;
}

/** Gives a grid the verdict of its smallest solutions, of which `found` (up to two) exist. */
function recordSmallest({ statuses, counts, exact }: Verdicts, grid: number, found: number): void {
  statuses[grid] = STATUS_BY_SOLUTIONS[found];
  counts[grid] = Math.max(counts[grid], found);
  if (found < 2) exact[grid] = 1;
}

function* solveGrids(kernel: Engine, grids: Uint8Array, goal: Goal): Work<Verdicts> {
  const size = grids.length / CELLS;
  const verdicts = newVerdicts(size);
  kernel.puzzles.set(grids);
  const adapts = isUsual(goal) && size >= LARGE_BATCH;
  const eager = adapts && expectSeveral;
  const open = yield* count(kernel, verdicts, eager ? yield* searchEagerly(kernel, verdicts, size) : size, goal);
  if (adapts) expectSeveral = isMostlyMultiple(verdicts);

  const [quick, thorough] = [QUICK_BUDGET, THOROUGH_BUDGET].map((usual) => Math.min(goal.budget ?? usual, usual));
  const trapped = yield* kernel.search(open, { limit: 2, budget: quick, inOrder: true });
  for (const grid of open) {
    verdicts.steps[grid] += kernel.spent[grid];
    if (kernel.spent[grid] <= quick) recordSmallest(verdicts, grid, kernel.found[grid]);
  }
  verdicts.solutions = copyOf(kernel.first.subarray(0, grids.length));
  if (eager || open.length > 0) verdicts.alternatives = copyOf(kernel.second.subarray(0, grids.length));

  const descents = yield* descend(
    kernel,
    trapped.map((grid) => gridAt(grids, grid, CLASSIC)),
    thorough,
  );
  for (const [index, { solutions, rounds }] of descents.entries()) {
    const grid = trapped[index];
    verdicts.steps[grid] += rounds;
    if (rounds > thorough) verdicts.statuses[grid] = ABORTED;
    else recordSmallest(verdicts, grid, solutions.length);
    verdicts.solutions.set(solutions[0] ?? [], grid * CELLS);
    verdicts.alternatives.set(solutions[1] ?? [], grid * CELLS);
  }
  return verdicts;
}

function* findOthers(kernel: Engine, { grids, cells, witnesses, budget = THOROUGH_BUDGET }: Doubts): Work<Findings> {
  kernel.puzzles.set(grids);
  kernel.doubted.set(cells);
  const search = { limit: 1, doubting: true, budget: Math.min(budget, THOROUGH_BUDGET) };
  // Sharing changes which solution is met, and how soon, so a thorough search must be left to have the last word.
  const sharing = !witnesses && budget >= THOROUGH_BUDGET;
  const stubborn = yield* kernel.search(cells.length, { ...search, budget: Math.min(budget, QUICK_BUDGET), sharing });
  const givenUp = yield* kernel.search(stubborn, { ...search, counting: true });
  const { found } = kernel;
  const statuses = new Uint8Array(cells.length);
  for (let grid = 0; grid < statuses.length; grid++) statuses[grid] = found[grid] > 0 ? FOUND : UNSOLVABLE;
  for (const grid of givenUp) statuses[grid] = ABORTED;
  return { statuses, solutions: kernel.first.slice(0, witnesses ? grids.length : 0) };
}

/** Its steps are rounds of the kernel. */
export const simd9: Solver = {
  solve: (grids, _, goal) => withEngine((kernel) => solveGrids(kernel, grids, goal)),
  findOther: (doubts) => withEngine((kernel) => findOthers(kernel, doubts)),
};
