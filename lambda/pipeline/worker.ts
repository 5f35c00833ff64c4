/** The entry point of a thread. It answers `null` once it is ready, and then each part with its output. */
import { parentPort, workerData } from "node:worker_threads";
import type { Cases } from "../core/batch.js";
import { copyOf } from "../core/spare.js";
import { atOnce } from "../core/work.js";
import { Printer } from "../formats/write/printer.js";
import { loadOperation } from "../operations/index.js";
import { equipped } from "../operations/task.js";
import { loadSolver } from "../solver/on-demand.js";
import { type Planned, type Printed, workOn } from "./part.js";

export type Orders = Omit<Planned, "operation">;
export type Timed = Printed & { milliseconds: number };

const orders: Orders = workerData;
const task = { ...orders, operation: await equipped(await loadOperation(orders.name), orders.options) };
const printer = new Printer();

async function answer(cases: Cases): Promise<void> {
  await loadSolver(cases.geometry);
  const started = performance.now();
  const printed = atOnce(workOn(cases, task, printer));
  const bytes = copyOf(printed.bytes);
  const timed: Timed = { bytes, tally: printed.tally, milliseconds: performance.now() - started };
  parentPort?.postMessage(timed, [bytes.buffer as ArrayBuffer]);
}

// A part that waits for its solver must not be overtaken.
let answered = Promise.resolve();
parentPort?.on("message", (cases: Cases) => {
  answered = answered.then(() => answer(cases));
});
parentPort?.postMessage(null);
