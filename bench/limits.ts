/** What the costliest requests take, each in a new process that runs the built bundle. */
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { KIB } from "../lambda/core/limits.js";
import { COSTLY_BODIES } from "./costly-bodies.js";
import { BUNDLE, figure, middleOf, printTable, runNode } from "./measure.js";
import type { Settings } from "./speed.js";

const SEND = `import fs from "node:fs";
const [bundle, file] = process.argv.slice(1);
const { createHandler } = await import(bundle);
const { statusCode, body } = await createHandler({ log() {} })(JSON.parse(fs.readFileSync(file, "utf8")));
fs.writeFileSync(file, statusCode === 200 ? "200" : statusCode + " " + (/"code": ?"(.*?)"/.exec(body)?.[1] ?? ""));`;

/** A comment in the gzip header keeps the ratio within its limit, so that the text itself has to be dealt with. */
function pack(text: string): Buffer {
  const packed = gzipSync(text);
  const [flags, hasComment, headerBytes] = [3, 0x10, 10];
  packed[flags] |= hasComment;
  const comment = Buffer.from(`${randomBytes(40 * KIB).toString("hex")}\0`);
  return Buffer.concat([packed.subarray(0, headerBytes), comment, packed.subarray(headerBytes)]);
}

function eventFor(target: string, body: Buffer): object {
  const event = JSON.parse(readFileSync(new URL("../../events/http.json", import.meta.url), "utf8"));
  const { pathname, search, searchParams } = new URL(target, "http://127.0.0.1");
  Object.assign(event.requestContext.http, { method: "POST", path: pathname });
  event.requestContext.authorizer = { iam: { userId: "bench" } };
  return {
    ...event,
    rawPath: pathname,
    rawQueryString: search.slice(1),
    queryStringParameters: Object.fromEntries(searchParams),
    headers: {},
    body: body.toString("base64"),
    isBase64Encoded: true,
  };
}

export function benchLimits({ runs, folder }: Settings): void {
  const file = path.join(folder, "request.json");
  const rows = COSTLY_BODIES.map(([name, target, make]) => {
    const event = JSON.stringify(eventFor(target, pack(make())));
    const usages = Array.from({ length: runs }, () => {
      writeFileSync(file, event);
      return runNode(["--input-type=module", "--eval", SEND, BUNDLE, file]);
    });
    return {
      Body: name,
      Route: target,
      Reply: readFileSync(file, "utf8"),
      "CPU seconds": figure(middleOf(usages, "cpu")),
      "Peak MB": figure(middleOf(usages, "megabytes")),
    };
  });
  printTable("The costliest requests within the limits", rows);
}
