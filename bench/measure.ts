import { execFile, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** The benchmark is built into build/bench, two folders below the project. */
export const CLI = fileURLToPath(new URL("../../dist/cli/main.mjs", import.meta.url));
export const BUNDLE = new URL("../../dist/lambda/handler.mjs", import.meta.url).href;

/** Extra certificates are parsed at every start of Node, and would flatter each ratio to an empty process. */
export function cleanEnv(): NodeJS.ProcessEnv {
  return { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

type Measures<Name extends string> = Record<Name, () => number | Promise<number>>;

/** Takes the measurements in turn, `runs` times over, so that a slow spell of the machine falls on all of them. */
export async function inTurns<Name extends string>(
  runs: number,
  measures: Measures<Name>,
): Promise<Record<Name, number[]>> {
  const names = Object.keys(measures) as Name[];
  const taken = names.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, name] of names.entries()) taken[index].push(await measures[name]());
  }
  return Object.fromEntries(names.map((name, index) => [name, taken[index]])) as Record<Name, number[]>;
}

export function mediansOf<Name extends string>(taken: Record<Name, number[]>): Record<Name, number> {
  const medians = Object.entries<number[]>(taken).map(([name, values]) => [name, median(values)]);
  return Object.fromEntries(medians);
}

export async function alternate<Name extends string>(
  runs: number,
  measures: Measures<Name>,
): Promise<Record<Name, number>> {
  return mediansOf(await inTurns(runs, measures));
}

export async function cpuSeconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** On Linux, `maxRSS` would include the peak of the parent process. */
const REPORT_USAGE = `import fs from "node:fs"; import { isMainThread } from "node:worker_threads";
if (isMainThread) process.on("exit", () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const peak = process.platform === "linux" ? /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1] : maxRSS;
  fs.writeSync(3, JSON.stringify({ cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: peak * 1024 / 1e6 }));
});`;

export interface Usage {
  cpu: number;
  wall: number;
  megabytes: number;
}

export function middleOf(usages: Usage[], field: keyof Usage): number {
  return usages.length > 0 ? median(usages.map((usage) => usage[field])) : Number.NaN;
}

/** What a whole Node process takes, start-up included. */
export function runNode(args: string[], exitCode = 0): Usage {
  const started = performance.now();
  const hook = `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`;
  const { status, output } = spawnSync(process.execPath, ["--import", hook, ...args], {
    env: cleanEnv(),
    stdio: ["ignore", "ignore", "inherit", "pipe"],
  });
  if (status !== exitCode) throw new Error(`node ${args.join(" ")} exited with ${status}`);
  return { ...JSON.parse(String(output[3])), wall: (performance.now() - started) / 1000 };
}

/** The wall time of several Node processes that run side by side. */
export async function runTogether(commands: string[][]): Promise<number> {
  const started = performance.now();
  await Promise.all(commands.map((args) => promisify(execFile)(process.execPath, args, { env: cleanEnv() })));
  return (performance.now() - started) / 1000;
}

export function figure(value: number): string {
  return Number.isFinite(value)
    ? value >= 100
      ? Math.round(value).toLocaleString("en-US")
      : value.toPrecision(3)
    : "-";
}

export function times(ratio: number): string {
  return Number.isFinite(ratio) ? `${ratio >= 10 ? figure(ratio) : ratio.toFixed(2)}×` : "-";
}

export function printTable(title: string, rows: Record<string, string>[]): void {
  const names = Object.keys(rows[0]);
  const lines = [names, names.map((_, index) => (index === 0 ? "---" : "---:")), ...rows.map(Object.values)];
  console.log(`\n${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}
