/** Grids made for the tests, from a seed. */
import fc from "fast-check";
import { permutation, seeded, shuffle } from "../../bench/shuffle.js";
import { backtrack } from "./oracle.js";

export const SAMPLE_PUZZLE = "103000509002109400000704000300502006060000050700803004000401000009205800804000107";
export const SAMPLE_SOLUTION = "143628579572139468986754231391542786468917352725863914237481695619275843854396127";
/** Arto Inkala's "AI Escargot", which no solver finishes without guessing. */
export const ESCARGOT = "100007090030020008009600500005300900010080002600004000300000010040000007007000300";
export const EMPTY = "0".repeat(81);
/** 9 twice in row 1. */
export const CONFLICTING = "099".padEnd(81, "0");
/** r1c9 can only be 9, which column 9 has already. */
export const UNSOLVABLE = "123456780000000009".padEnd(81, "0");

export const withCell = (grid, cell, digit) => `${grid.slice(0, cell)}${digit}${grid.slice(cell + 1)}`;

export function solvedGrid(random) {
  const seedRow = permutation(9, random).map((digit) => digit + 1);
  return shuffle(backtrack(`${"0".repeat(9)}${seedRow.join("")}`.padEnd(81, "0"), 1)[0], random);
}

/** A full grid of any shape, as packed text: a pattern with its digits, bands, rows, stacks and columns shuffled. */
export function patternGrid({ side, boxRows, boxColumns }, random) {
  const order = (size) =>
    permutation(side / size, random).flatMap((chute) => permutation(size, random).map((line) => chute * size + line));
  const [digits, columns] = [permutation(side, random), order(boxColumns)];
  const shift = (row) => (row % boxRows) * boxColumns + Math.floor(row / boxRows);
  const cells = order(boxRows).flatMap((row) => columns.map((column) => 49 + digits[(shift(row) + column) % side]));
  return String.fromCharCode(...cells);
}

export function withGivens(grid, givens, random) {
  const kept = new Set(permutation(grid.length, random).slice(0, givens));
  return [...grid].map((digit, cell) => (kept.has(cell) ? digit : "0")).join("");
}

/** Symmetries of the POJ sample: each has exactly one solution, which comes with it. */
export function uniquePuzzles(length, seed = 1) {
  return Array.from({ length }, (_, index) => ({
    puzzle: shuffle(SAMPLE_PUZZLE, seeded(seed * 1_000_003 + index)),
    solution: shuffle(SAMPLE_SOLUTION, seeded(seed * 1_000_003 + index)),
  }));
}

/** Empty, sparse, ordinary and full grids; a third have one cell overwritten, which often leaves no solution. */
export function randomGrid(random) {
  const givens = [0, 1 + random(16), 24 + random(12), 30 + random(20), 30 + random(20), 81][random(6)];
  const grid = withGivens(solvedGrid(random), givens, random);
  return random(3) === 0 ? withCell(grid, random(81), 1 + random(9)) : grid;
}

export const anyGrid = fc.noShrink(fc.noBias(fc.integer())).map((seed) => randomGrid(seeded(seed)));

export const rowsOf = (grid) => grid.match(/.{9}/g);
export const dotted = (grid) => grid.replaceAll("0", ".");
export const asLines = (lines) => lines.map((line) => `${line}\n`).join("");
export const asRows = (grids) => asLines(grids.flatMap(rowsOf));
export const asPoj = (grids) => `${grids.length}\n${asRows(grids)}`;
