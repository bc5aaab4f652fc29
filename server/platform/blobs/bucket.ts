import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { Readable } from "node:stream";
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  NotFound,
  paginateListObjectsV2,
  S3Client,
} from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import type { BucketConfig } from "#server/platform/config-shared.ts";

/** S3 takes at most 10,000 parts, so this allows objects of 160 GB. */
const PART_BYTES = 2 ** 24;

// Our version is pinned for Node 20, and its warning of later ones is no line of JSON in the log.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

/** The few things that we ask of an S3 service. An object is durable once `put` returns. */
export function openBucket({ name, endpoint, region, accessKeyId, secretAccessKey, prefix, isInPath }: BucketConfig) {
  const client = new S3Client({
    endpoint,
    region,
    credentials: { accessKeyId, secretAccessKey },
    forcePathStyle: isInPath,
    defaultsMode: "standard",
    // Many services other than Amazon's refuse its newer checksums.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    // Each download holds a socket for as long as its user takes.
    requestHandler: { connectionTimeout: 20_000, httpAgent: { maxSockets: 1000 }, httpsAgent: { maxSockets: 1000 } },
  });
  const at = (key: string) => ({ Bucket: name, Key: prefix + key });
  async function put(key: string, Body: Readable | string): Promise<void> {
    await new Upload({ client, params: { ...at(key), Body }, partSize: PART_BYTES, queueSize: 2 }).done();
  }

  return {
    put,
    putFile: async (key: string, path: string) => put(key, (await stat(path)).size > 0 ? createReadStream(path) : ""),

    /** `end` is inclusive. */
    async get(key: string, range?: { start: number; end: number }): Promise<Readable> {
      const { Body } = await client.send(
        new GetObjectCommand({ ...at(key), Range: range && `bytes=${range.start}-${range.end}` }),
      );
      return Body as Readable;
    },

    /** Null if there is no such object. */
    modifiedAt: (key: string): Promise<Date | null> =>
      client.send(new HeadObjectCommand(at(key))).then(
        ({ LastModified }) => LastModified!,
        (error: unknown) => (error instanceof NotFound ? null : Promise.reject(error)),
      ),

    /** What follows `folder` in the keys that begin with it. */
    async *list(folder: string): AsyncGenerator<string> {
      for await (const { Contents = [] } of paginateListObjectsV2(
        { client },
        { Bucket: name, Prefix: prefix + folder },
      ))
        for (const { Key } of Contents) yield Key!.slice(prefix.length + folder.length);
    },

    async remove(key: string): Promise<void> {
      await client.send(new DeleteObjectCommand(at(key)));
    },
    close: () => client.destroy(),
  };
}

export type Bucket = ReturnType<typeof openBucket>;
