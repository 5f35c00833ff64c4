/** A whole job through the built bundle and a local S3 server: time and peak memory by the size of the file. */
import { createReadStream, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CreateBucketCommand, DeleteBucketCommand, PutBucketVersioningCommand } from "@aws-sdk/client-s3";
import { readWhole } from "../lambda/storage/read.js";
import { createS3Client, createS3Store } from "../lambda/storage/s3.js";
import { ObjectWriter } from "../lambda/storage/writer.js";
import { BUNDLE, CLI, figure, median, middleOf, printTable, runNode, times, type Usage } from "./measure.js";
import { checkAnswers, shuffled, writeLines } from "./sets.js";
import type { Settings } from "./speed.js";

const SIZES = [1_000_000, 10_000_000];

export async function benchBucket(
  name: string,
  set: string[],
  { runs, folder }: Settings,
  endpoint: string,
): Promise<void> {
  if (!/^http:\/\/(?:127\.0\.0\.1|localhost):/.test(endpoint)) throw new Error("--s3 takes a server on this machine");
  process.env.AWS_ENDPOINT_URL_S3 = endpoint;
  process.env.AWS_EC2_METADATA_DISABLED = "true";
  const client = createS3Client();
  const store = createS3Store(client);
  const bucket = `bench-${Date.now()}`;
  await client.send(new CreateBucketCommand({ Bucket: bucket }));
  await client.send(new PutBucketVersioningCommand({ Bucket: bucket, VersioningConfiguration: { Status: "Enabled" } }));
  const [input, output, script] = ["input", "output", "job.mjs"].map((name) => path.join(folder, name));

  async function job(): Promise<Usage> {
    const writer = new ObjectWriter(store, { bucket, key: "input/file" }, {});
    await writer.write(createReadStream(input));
    const object = { key: "input/file", versionId: (await writer.commit())?.versionId };
    const event = {
      Records: [{ eventSource: "aws:s3", eventName: "ObjectCreated:Put", s3: { bucket: { name: bucket }, object } }],
    };
    writeFileSync(
      script,
      `import { handler } from ${JSON.stringify(BUNDLE)}; await handler(${JSON.stringify(event)}, {});`,
    );
    const usage = runNode([script]);
    checkAnswers(
      readFileSync(input),
      (await readWhole(store, { bucket, key: "output/file" }))?.bytes ?? Buffer.alloc(0),
    );
    for (const { key, versionId } of await store.listVersions({ bucket, key: "" }, 100))
      await store.removeVersion({ bucket, key }, versionId);
    return usage;
  }

  const rows: Record<string, string>[] = [];
  for (const puzzles of SIZES) {
    writeLines(input, shuffled(set, puzzles));
    const usages: Usage[] = [];
    const ratios: number[] = [];
    for (let run = 0; run < runs; run++) {
      usages.push(await job());
      ratios.push(usages[run].cpu / runNode([CLI, "solve", input, "-o", output, "--threads", "1"]).cpu);
      rmSync(output);
    }
    const middle = (field: keyof Usage): string => figure(middleOf(usages, field));
    rows.push({
      Puzzles: figure(puzzles),
      "Wall s": middle("wall"),
      "CPU s": middle("cpu"),
      "Times the command line's": times(median(ratios)),
      "Peak MB": middle("megabytes"),
    });
  }
  await client.send(new DeleteBucketCommand({ Bucket: bucket }));
  printTable(`A bucket job, on ${name}`, rows);
}
