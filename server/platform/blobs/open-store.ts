import type { BucketConfig } from "#server/platform/config-shared.ts";
import type { BlobStore } from "./blob-store.ts";
import { bucketStore } from "./bucket-store.ts";
import type { Bucket } from "./bucket.ts";
import { openFolderStore } from "./folder-store.ts";

/** With a bucket, the folder is only a cache. */
export interface BlobPlace {
  directory: string;
  bucket?: BucketConfig;
}

/** The S3 client is loaded only where it is used, for the memory that it takes. */
export async function openBlobStore(place: BlobPlace): Promise<{ blobs: BlobStore; bucket: Bucket | null }> {
  const folder = await openFolderStore(place.directory);
  if (!place.bucket) return { blobs: folder, bucket: null };
  const bucket = (await import("./bucket.ts")).openBucket(place.bucket);
  return { blobs: bucketStore(bucket, folder), bucket };
}
