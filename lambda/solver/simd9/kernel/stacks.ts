/** Each lane's grid and stack of frames, and the guesses that push frames. */
import { choiceAt, chooseFewest, enter, GROUP } from "./choose";
import { bonusesOf, forgetFailures, noteGuess } from "./failures";
import { findFirstOpen, firstOpenOf } from "./first-open";
import { branch } from "./frames";
import { listed } from "./lanes";
import { BOTTOMS, FRAME, GRIDS, STACK, STACKS, TOPS } from "./memory";

export function gridOf(lane: i32): i32 {
  return load<i32>(lane * 4, GRIDS);
}

export function topOf(lane: i32): usize {
  return load<u32>(lane * 4, TOPS);
}

export function bottomOf(lane: i32): usize {
  return load<u32>(lane * 4, BOTTOMS);
}

/** Gives the lane a grid, or -1 for none, and returns its one frame. */
export function assign(lane: i32, grid: i32): usize {
  const frame = STACKS + lane * STACK;
  store<i32>(lane * 4, grid, GRIDS);
  store<u32>(lane * 4, frame, TOPS);
  store<u32>(lane * 4, frame, BOTTOMS);
  forgetFailures(lane, frame);
  return frame;
}

function guess(lane: i32, cell: i32): void {
  const top = topOf(lane);
  branch(top, cell);
  noteGuess(top, cell);
  store<u32>(lane * 4, top + FRAME, TOPS);
}

/** Each of the `count` lanes last listed guesses at its first open cell. */
export function guessInOrder(count: i32): void {
  findFirstOpen();
  for (let at = 0; at < count; at++) guess(listed(at), firstOpenOf(listed(at)));
}

/** The same at the cell that promises most. */
export function guessAtFewest(count: i32): void {
  for (let first = 0; first < count; first += GROUP) {
    const size = min(GROUP, count - first);
    for (let place = 0; place < size; place++) {
      const lane = listed(first + place);
      enter(place, topOf(lane), bonusesOf(lane));
    }
    chooseFewest();
    for (let place = 0; place < size; place++) guess(listed(first + place), choiceAt(place));
  }
}
