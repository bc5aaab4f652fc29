import type { BlobRef } from "./blobs/blob-store.ts";
import type { Tx } from "./database/db.ts";
import type { Route, StreamRoute } from "./http/route.ts";
import type { JobKind } from "./jobs/job-queue.ts";
import type { ContentKind } from "./signed-addresses.ts";

export interface BlobContent {
  spaceId: string;
  blob: BlobRef;
  fileName: string;
  /** To be shown in the page, and not saved. */
  inline?: boolean;
}

/** With no blob, an empty folder. */
export interface ZipItem {
  path: string;
  blob: BlobRef | null;
  modifiedAt: string;
}

export interface ZipContent {
  spaceId: string;
  fileName: string;
  /** Called only once the caller has been let in. */
  listItems: () => Promise<ZipItem[]>;
}

/** Bytes behind a signed address. */
export type Content = BlobContent | ZipContent;

/** A project is let go of as a `project` and then as a `folder`, and a space after everything in it. */
export type Purgeable = "file" | "folder" | "layer" | "project" | "space";
export type LetGo = Partial<Record<Purgeable, (tx: Tx, id: string) => Promise<unknown>>>;

export type ContentFinders = Partial<Record<ContentKind, (id: string) => Promise<Content | undefined>>>;

/** What a folder of the server adds to it. */
export interface Domain {
  routes: Route[];
  streams?: StreamRoute[];
  jobs?: JobKind[];
  contents?: ContentFinders;
  /** Removes its rows about something that is being purged, just before that goes. */
  letGo?: LetGo;
  /** Other servers that the client must be allowed to fetch from. */
  outsideOrigins?: () => Promise<string[]>;
  /** Clears what has expired. It runs at start and then hourly. */
  sweep?: () => Promise<void>;
  /** Ends the replies that would never end by themselves. */
  hangUp?: () => void;
}
