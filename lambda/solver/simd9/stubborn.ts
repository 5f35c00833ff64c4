/**
 * The grids that use up the kernel's budget. Six givens can leave a shortage of places that guessing takes millions of
 * steps to prove. The general solver learns from its conflicts, and sees it after a few dozen.
 */
import { CLASSIC } from "../../core/geometry.js";
import { CELLS, gridAt } from "../../core/grid.js";
import type { Work } from "../../core/work.js";
import { general } from "../general/solve.js";
import type { Doubts, Findings, Goal, Verdicts } from "../solver.js";

/** Replaces the verdicts of the listed grids. */
export function* solveStubborn(grids: Uint8Array, listed: number[], goal: Goal, verdicts: Verdicts): Work<void> {
  for (const grid of listed) {
    const verdict = yield* general.solve(gridAt(grids, grid, CLASSIC), CLASSIC, goal);
    verdicts.statuses[grid] = verdict.statuses[0];
    verdicts.counts[grid] = verdict.counts[0];
    verdicts.exact[grid] = verdict.exact[0];
    verdicts.steps[grid] += verdict.steps[0];
    verdicts.solutions.set(verdict.solutions, grid * CELLS);
    verdicts.alternatives.set(verdict.alternatives, grid * CELLS);
    if (verdict.notSmallest.size > 0) verdicts.notSmallest.add(grid);
  }
}

/** Replaces the findings of the listed grids. */
export function* doubtStubborn(doubts: Doubts, listed: number[], findings: Findings): Work<void> {
  for (const grid of listed) {
    const one = { ...doubts, grids: gridAt(doubts.grids, grid, CLASSIC), cells: doubts.cells.subarray(grid, grid + 1) };
    const { statuses, solutions } = yield* general.findOther(one, CLASSIC);
    findings.statuses[grid] = statuses[0];
    if (doubts.witnesses) findings.solutions.set(solutions, grid * CELLS);
  }
}
