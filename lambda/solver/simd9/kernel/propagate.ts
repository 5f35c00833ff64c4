/**
 * One sweep applies naked singles, locked candidates and hidden singles to every lane. It takes the digits in turn,
 * each seeing the cells that the earlier ones claimed, and then counts the candidates of each cell.
 *
 * A triad is the three cells where a line meets a box; a chute is a band or a stack. Singles are only looked for in
 * boxes: the rule on triads carries them to rows and columns.
 *
 * The cells of a box are   a b c   `digit`, `solved` and `claimed` are the addresses of the box's first cell in the
 *                          d e f   digit's planes and in those two tables. Only small offsets from them fold into
 *                          g h i   the instructions.
 */
import { countCells } from "./cells";
import { addTo, and3, or3, twoOfNine } from "./lanes";
import { ACROSS, CANDIDATES, CLAIMED, DEAD, DOWN, GRID, PLACED, ROW, SOLVED, VECTOR } from "./memory";

const B: i32 = VECTOR;
const C: i32 = 2 * VECTOR;
const TRIADS_OF_BOX: i32 = 3 * VECTOR;
const TRIADS_OF_CHUTE: i32 = 9 * VECTOR;
const TRIADS_END: usize = DOWN + 3 * TRIADS_OF_CHUTE;

/** The lanes in which the cell is solved with the digit. */
function placedAt(digit: usize, solved: usize, cell: i32): v128 {
  return v128.and(v128.load(digit + cell), v128.load(solved + cell));
}

/** The cell loses the digit if it is placed in the box, but not `here`, or if an earlier digit has claimed the cell. */
function clearCell(digit: usize, claimed: usize, cell: i32, here: v128, placed: v128): v128 {
  const left = v128.or(here, v128.andnot(v128.load(digit + cell), v128.or(v128.load(claimed + cell), placed)));
  v128.store(digit + cell, left);
  return left;
}

/** Naked singles: a digit that is placed in a box leaves its other cells. Then notes which triads may hold it. */
function clearBox(digit: usize, solved: usize, claimed: usize, across: usize, down: usize): void {
  let a = placedAt(digit, solved, 0);
  let b = placedAt(digit, solved, B);
  let c = placedAt(digit, solved, C);
  let d = placedAt(digit, solved, ROW);
  let e = placedAt(digit, solved, ROW + B);
  let f = placedAt(digit, solved, ROW + C);
  let g = placedAt(digit, solved, 2 * ROW);
  let h = placedAt(digit, solved, 2 * ROW + B);
  let i = placedAt(digit, solved, 2 * ROW + C);
  const placed = or3(or3(a, b, c), or3(d, e, f), or3(g, h, i));
  v128.store(down, placed, PLACED - DOWN);

  a = clearCell(digit, claimed, 0, a, placed);
  b = clearCell(digit, claimed, B, b, placed);
  c = clearCell(digit, claimed, C, c, placed);
  d = clearCell(digit, claimed, ROW, d, placed);
  e = clearCell(digit, claimed, ROW + B, e, placed);
  f = clearCell(digit, claimed, ROW + C, f, placed);
  g = clearCell(digit, claimed, 2 * ROW, g, placed);
  h = clearCell(digit, claimed, 2 * ROW + B, h, placed);
  i = clearCell(digit, claimed, 2 * ROW + C, i, placed);
  v128.store(across, or3(a, b, c));
  v128.store(across, or3(d, e, f), B);
  v128.store(across, or3(g, h, i), C);
  v128.store(down, or3(a, d, g));
  v128.store(down, or3(b, e, h), B);
  v128.store(down, or3(c, f, i), C);
}

/** A triad stays if the other two lines can share out the other two boxes: as p and s, or as q and r. */
function supported(triad: v128, p: v128, q: v128, r: v128, s: v128): v128 {
  return v128.and(triad, v128.or(v128.and(p, s), v128.and(q, r)));
}

/** Locked candidates: in a chute a digit takes three triads, one in each line and one in each box. */
function lockChute(triads: usize): void {
  const a = v128.load(triads);
  const b = v128.load(triads, VECTOR);
  const c = v128.load(triads, 2 * VECTOR);
  const d = v128.load(triads, 3 * VECTOR);
  const e = v128.load(triads, 4 * VECTOR);
  const f = v128.load(triads, 5 * VECTOR);
  const g = v128.load(triads, 6 * VECTOR);
  const h = v128.load(triads, 7 * VECTOR);
  const i = v128.load(triads, 8 * VECTOR);
  v128.store(triads, supported(a, e, f, h, i));
  v128.store(triads, supported(b, d, f, g, i), VECTOR);
  v128.store(triads, supported(c, d, e, g, h), 2 * VECTOR);
  v128.store(triads, supported(d, b, c, h, i), 3 * VECTOR);
  v128.store(triads, supported(e, a, c, g, i), 4 * VECTOR);
  v128.store(triads, supported(f, a, b, g, h), 5 * VECTOR);
  v128.store(triads, supported(g, b, c, e, f), 6 * VECTOR);
  v128.store(triads, supported(h, a, c, d, f), 7 * VECTOR);
  v128.store(triads, supported(i, a, b, d, e), 8 * VECTOR);
}

/** The cell keeps the digit where both of its triads do. */
function keepCell(digit: usize, cell: i32, across: v128, down: v128): v128 {
  const left = and3(v128.load(digit + cell), across, down);
  v128.store(digit + cell, left);
  return left;
}

function claimCell(claimed: usize, cell: i32, candidate: v128, single: v128): void {
  addTo(claimed + cell, v128.and(candidate, single));
}

/** Applies the triads to the cells. Hidden singles: a digit with one place left in the box claims that cell. */
function claimBox(digit: usize, claimed: usize, across: usize, down: usize): void {
  const left = v128.load(down);
  const middle = v128.load(down, B);
  const right = v128.load(down, C);
  let row = v128.load(across);
  const a = keepCell(digit, 0, row, left);
  const b = keepCell(digit, B, row, middle);
  const c = keepCell(digit, C, row, right);
  row = v128.load(across, B);
  const d = keepCell(digit, ROW, row, left);
  const e = keepCell(digit, ROW + B, row, middle);
  const f = keepCell(digit, ROW + C, row, right);
  row = v128.load(across, C);
  const g = keepCell(digit, 2 * ROW, row, left);
  const h = keepCell(digit, 2 * ROW + B, row, middle);
  const i = keepCell(digit, 2 * ROW + C, row, right);
  const several = twoOfNine(a, b, c, d, e, f, g, h, i);
  // Where the digit is placed, only such cells have kept it.
  const placedTwice = v128.and(v128.load(down, PLACED - DOWN), several);
  addTo(DEAD, v128.or(placedTwice, v128.not(or3(or3(a, b, c), or3(d, e, f), or3(g, h, i)))));

  const single = v128.not(several);
  claimCell(claimed, 0, a, single);
  claimCell(claimed, B, b, single);
  claimCell(claimed, C, c, single);
  claimCell(claimed, ROW, d, single);
  claimCell(claimed, ROW + B, e, single);
  claimCell(claimed, ROW + C, f, single);
  claimCell(claimed, 2 * ROW, g, single);
  claimCell(claimed, 2 * ROW + B, h, single);
  claimCell(claimed, 2 * ROW + C, i, single);
}

function clearBoxes(planes: usize): void {
  let across = ACROSS;
  for (let band = 0; band < 3; band++) {
    let box = band * 3 * ROW;
    for (let down = DOWN + band * TRIADS_OF_BOX; down < TRIADS_END; down += TRIADS_OF_CHUTE) {
      inline.always(clearBox(planes + box, SOLVED + box, CLAIMED + box, across, down));
      box += 3 * VECTOR;
      across += TRIADS_OF_BOX;
    }
  }
}

function claimBoxes(planes: usize): void {
  let across = ACROSS;
  for (let band = 0; band < 3; band++) {
    let box = band * 3 * ROW;
    for (let down = DOWN + band * TRIADS_OF_BOX; down < TRIADS_END; down += TRIADS_OF_CHUTE) {
      inline.always(claimBox(planes + box, CLAIMED + box, across, down));
      box += 3 * VECTOR;
      across += TRIADS_OF_BOX;
    }
  }
}

function sweepDigit(planes: usize): void {
  clearBoxes(planes);
  for (let chute = ACROSS; chute < TRIADS_END; chute += TRIADS_OF_CHUTE) lockChute(chute);
  claimBoxes(planes);
}

/** A lane that is neither DEAD, MOVING nor OPEN afterwards was full before the sweep and passed it: it is a solution. */
export function sweep(): void {
  for (let digit = 0; digit < 9; digit++) sweepDigit(CANDIDATES + digit * GRID);
  countCells();
}
