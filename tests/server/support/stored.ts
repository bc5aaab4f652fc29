import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { blobPlaceOf } from "#server/platform/storage.ts";
import type { TestServer } from "./test-server.ts";

// What lies under a server, on either set-up.

/** Makes the command line find the server's data. */
export function pointCommandsAt({ place }: Pick<TestServer, "place">): void {
  for (const [name, value] of Object.entries(place)) vi.stubEnv(name, value);
}

/** How much of the chunk that is under way has been written. */
export function arrivedOf({ running }: TestServer, uploadId: string): number {
  const { uploadDirectory } = running.platform;
  const name = readdirSync(uploadDirectory).find((each) => each.startsWith(uploadId));
  return name ? statSync(join(uploadDirectory, name)).size : 0;
}

export async function uploadsHeldBy({ running: { platform } }: TestServer): Promise<string[]> {
  const names = readdirSync(platform.uploadDirectory);
  for await (const name of platform.bucket?.list("uploads/") ?? []) names.push(name);
  return names;
}

export async function loseUpload(server: TestServer, uploadId: string): Promise<void> {
  const { bucket, uploadDirectory } = server.running.platform;
  for (const name of (await uploadsHeldBy(server)).filter((each) => each.startsWith(uploadId))) {
    if (bucket) await bucket.remove(`uploads/${name}`);
    else rmSync(join(uploadDirectory, name));
  }
}

export async function alterBlob(
  { running: { platform } }: TestServer,
  sha256: string,
  bytes: Uint8Array | string,
): Promise<void> {
  const path = join(blobPlaceOf(platform.config).directory, sha256.slice(0, 2), sha256);
  writeFileSync(path, bytes);
  await platform.bucket?.putFile(`blobs/${sha256}`, path);
}
