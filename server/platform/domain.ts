import type { BlobRef } from "./blobs/blob-store.ts";
import type { Route, StreamRoute } from "./http/route.ts";
import type { JobKind } from "./jobs/job-queue.ts";
import type { ContentKind } from "./signed-addresses.ts";

/** Bytes behind a signed address. */
export interface Content {
  spaceId: string;
  blob: BlobRef;
  fileName: string;
}

export type ContentFinders = Partial<Record<ContentKind, (id: string) => Promise<Content | undefined>>>;

/** What a folder of the server adds to it. */
export interface Domain {
  routes: Route[];
  streams?: StreamRoute[];
  jobs?: JobKind[];
  contents?: ContentFinders;
  /** Clears what has expired. It runs at start and then hourly. */
  sweep?: () => Promise<void>;
  /** Ends the replies that would never end by themselves. */
  hangUp?: () => void;
}
