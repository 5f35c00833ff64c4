/**
 * The search. A round propagates the top frame of every lane, and then each lane takes one step: it branches,
 * backtracks, records a solution, or waits for more sweeps. A lane that finishes takes the next grid of the queue at once.
 */

import { findRectangles, findSolved } from "./cells";
import { noteFailure } from "./failures";
import { copyFrame, readGrid, ruleOut, writeGrid } from "./frames";
import { has, list, listed, none, remove } from "./lanes";
import {
  ACTIVE,
  BOTTOMS,
  CELLS,
  DEAD,
  DOUBTED,
  END,
  FIRST,
  FOUND,
  FRAME,
  LANES,
  MOVING,
  OPEN,
  PUZZLES,
  QUEUE,
  RECTANGLE,
  SECOND,
  SPENT,
  START,
  TOPS,
} from "./memory";
import { sweep } from "./propagate";
import { assign, bottomOf, gridOf, guessAtFewest, guessInOrder, topOf } from "./stacks";
import { framesToPlanes, planesToFrames } from "./transpose";

export { CAPACITY, DOUBTED, FIRST, FOUND, PUZZLES, QUEUE, SECOND, SPENT } from "./memory";

if (__heap_base > START) unreachable();
memory.grow(<i32>(END >> 16) + 1 - memory.size());

/** Always this many, even if every lane is at rest sooner: what happens to a grid must not depend on its neighbours. */
const SWEEPS_A_ROUND: i32 = 3;
/** A search in order is among many solutions, where a guess has few consequences. */
const SWEEPS_IN_ORDER: i32 = 2;

// The search in hand; lambda/solver/simd9/engine.ts explains the settings.
let queued = 0;
let taken = 0;
let busy = 0;
let limit = 0;
let budget = 0;
let inOrder = false;
let sharing = false;
let doubting = false;
export let guesses: i32 = 0;

function takeNext(lane: i32): void {
  if (taken === queued) {
    // An idle lane is swept like any other, but with no candidates it is dead and asks for nothing.
    memory.fill(assign(lane, -1), 0, FRAME);
    busy--;
    return;
  }
  const grid = load<i32>(taken++ * 4, QUEUE);
  store<i32>(grid * 4, 0, FOUND);
  store<i32>(grid * 4, 0, SPENT);
  const frame = assign(lane, grid);
  readGrid(PUZZLES + grid * CELLS, frame);
  if (doubting) ruleOut(frame, load<u16>(grid * 2, DOUBTED));
}

/** Once the queue is empty, idle lanes take over the oldest open branches of busy ones. */
function shareWork(): void {
  let idle = 0;
  for (let lane = 0; lane < LANES && busy < LANES; lane++) {
    const bottom = bottomOf(lane);
    if (bottom === topOf(lane)) continue;
    while (gridOf(idle) >= 0) idle++;
    copyFrame(bottom, assign(idle, gridOf(lane)));
    store<u32>(lane * 4, bottom + FRAME, BOTTOMS);
    busy++;
  }
}

/** Charges each grid for the round, and leaves in ACTIVE the lanes that go on with theirs. */
function charge(): void {
  v128.store(ACTIVE, v128.not(none()));
  for (let lane = 0; lane < LANES; lane++) {
    const grid = gridOf(lane);
    if (grid >= 0) {
      if (load<i32>(grid * 4, FOUND) < limit) {
        const spent = load<i32>(grid * 4, SPENT) + 1;
        store<i32>(grid * 4, spent, SPENT);
        if (spent <= budget) continue;
      }
      takeNext(lane);
    }
    remove(ACTIVE, lane);
  }
}

function backtrack(lane: i32): void {
  const top = topOf(lane);
  if (top === bottomOf(lane)) takeNext(lane);
  else store<u32>(lane * 4, top - FRAME, TOPS);
}

/** For a lane at rest that is full, or open in a rectangle alone. */
function record(lane: i32): void {
  const grid = gridOf(lane);
  const found = load<i32>(grid * 4, FOUND);
  const pair = has(OPEN, lane);
  // The first two solutions are written out, so they are never taken as a pair: the lane stays ACTIVE, and guesses.
  if (pair && found < 2) return;
  remove(ACTIVE, lane);
  const total = min(limit, found + (pair ? 2 : 1));
  store<i32>(grid * 4, total, FOUND);
  if (found < min(2, limit)) writeGrid(topOf(lane), (found === 0 ? FIRST : SECOND) + grid * CELLS);
  if (total === limit) takeNext(lane);
  else backtrack(lane);
}

function propagate(): void {
  const sweeps = inOrder ? SWEEPS_IN_ORDER : SWEEPS_A_ROUND;
  framesToPlanes();
  v128.store(DEAD, none());
  findSolved();
  for (let turn = 0; turn < sweeps; turn++) sweep();
  planesToFrames();
  if (limit > 2) findRectangles();
  else v128.store(RECTANGLE, none());
}

/** The lanes are taken by the kind of their step: one loop over all would mispredict every other branch. */
function step(): void {
  charge();
  const dead = list(v128.and(v128.load(ACTIVE), v128.load(DEAD)));
  for (let at = 0; at < dead; at++) {
    const lane = listed(at);
    noteFailure(lane, topOf(lane));
    backtrack(lane);
  }
  // An early guess does not change the order of the solutions, so in order only a full lane waits for more sweeps.
  const waiting = inOrder ? v128.andnot(v128.load(MOVING), v128.load(OPEN)) : v128.load(MOVING);
  const ready = v128.andnot(v128.load(ACTIVE), v128.or(v128.load(DEAD), waiting));
  const ended = list(v128.andnot(ready, v128.andnot(v128.load(OPEN), v128.load(RECTANGLE))));
  for (let at = 0; at < ended; at++) record(listed(at));
  const open = list(v128.and(ready, v128.load(ACTIVE)));
  guesses += open;
  if (inOrder) guessInOrder(open);
  else guessAtFewest(open);
  if (sharing) shareWork();
}

export function begin(grids: i32, solutions: i32, rounds: i32, ordered: bool, shared: bool, doubted: bool): void {
  queued = grids;
  limit = solutions;
  budget = rounds;
  inOrder = ordered;
  sharing = shared;
  doubting = doubted;
  taken = 0;
  guesses = 0;
  busy = LANES;
  for (let lane = 0; lane < LANES; lane++) takeNext(lane);
}

/** Runs some rounds, and returns whether work is left. */
export function advance(rounds: i32): bool {
  while (busy > 0 && rounds-- > 0) {
    propagate();
    step();
  }
  return busy > 0;
}
