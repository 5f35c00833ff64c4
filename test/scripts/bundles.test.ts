import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { buildHandler } from "../../scripts/bundles.js";
import { sampleEvent } from "../support/bundle.js";
import { execute, ROOT } from "../support/cli.js";

describe("the Lambda bundle", () => {
  let dist = "";
  let chunks = [];
  beforeAll(async () => {
    dist = mkdtempSync(path.join(tmpdir(), "sudoku-bundle-"));
    chunks = await buildHandler(ROOT, dist);
    return () => rmSync(dist, { recursive: true });
  });

  /** The chunks that are there once `file` has loaded. */
  function loadedWith(file) {
    const names = new Set([file]);
    for (const name of names) {
      for (const imported of chunks.find(({ fileName }) => fileName === name)?.imports ?? []) names.add(imported);
    }
    return chunks.filter(({ fileName }) => names.has(fileName));
  }

  it("holds no module twice", () => {
    const modules = chunks.flatMap(({ moduleIds }) => moduleIds);
    expect(modules).toContain(path.join(ROOT, "lambda/core/refusal.ts"));
    expect(modules.filter((id, index) => modules.indexOf(id) !== index)).toEqual([]);
  });

  it("ships one class Refusal", () => {
    const folder = path.join(ROOT, "dist/lambda");
    const texts = readdirSync(folder).map((name) => readFileSync(path.join(folder, name), "utf8"));
    expect(texts.join("").match(/name ?= ?["`]Refusal["`]/g)).toHaveLength(1);
  });

  it("keeps its entry to its own exports, and out of every other chunk's imports", () => {
    expect(
      loadedWith("handler.mjs")
        .find(({ isEntry }) => isEntry)
        .exports.toSorted(),
    ).toEqual(["createHandler", "handler"]);
    expect(chunks.flatMap(({ imports, dynamicImports }) => [...imports, ...dynamicImports])).not.toContain(
      "handler.mjs",
    );
  });

  it("answers a cold solve from three files at most, without the AWS SDK or another route", async () => {
    // A module that is imported both ways may get a file that only passes its exports on.
    const facades = chunks.filter(({ name, moduleIds }) => name === "solve" && moduleIds.length === 0);
    const cold = [...loadedWith("handler.mjs"), ...facades];
    expect(cold.length).toBeLessThanOrEqual(3);
    const modules = cold.flatMap(({ moduleIds }) => moduleIds);
    const onDemand =
      /@aws-sdk|@smithy|lambda\/(http\/(pairs|jobs|openapi|page)\.ts|jobs\/bucket|techniques|operations\/(?!solve\/)[^/]+\/index)/;
    expect(modules.filter((id) => onDemand.test(id))).toEqual([]);

    // With no other file there, loading one fails the request.
    const alone = path.join(dist, "alone");
    for (const { fileName } of cold) cpSync(path.join(dist, "lambda", fileName), path.join(alone, fileName));
    const script = `import { handler } from "./handler.mjs";
      console.error((await handler(${JSON.stringify(sampleEvent("http"))})).statusCode);`;
    writeFileSync(path.join(alone, "request.mjs"), script);
    expect((await execute(process.execPath, [path.join(alone, "request.mjs")])).stderr).toBe("200\n");
  });
});
