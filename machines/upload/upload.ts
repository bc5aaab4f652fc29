import { ERRORS } from "#core/contract/errors.ts";
import type { FileInfo } from "#core/contract/schemas/files.ts";
import { type Failure, isUnreachable } from "#machines/failure.ts";

export const COMPLETION_DELAY_MS = 2000;
export const CLOSE_DELAY_MS = 2000;
/** Browsers open six connections to a host; live events and ordinary requests need the rest. */
export const UPLOADS_AT_ONCE = 3;
export const BACK_OFF_MS = { first: 1000, longest: 15_000 };
export const FORBIDDEN_RETRY_MS = 60_000;
/** A server that answers with an error this many times running is not going to recover by being asked again. */
export const MOST_SERVER_ERRORS = 5;
export const MOST_RESTARTS = 2;
/** The code with which `sendChunk` rejects when the browser can no longer read the file. */
export const FILE_UNREADABLE = "fileUnreadable";

export interface LocalFile {
  fid: string;
  name: string;
  size: number;
  lastModified: number;
  /** Only ports look inside. It is missing when the browser could not keep it across a reload. */
  content?: Blob;
}

/** The server's side of an upload. */
export interface Remote {
  uploadId: string;
  uploadUrl: string;
}

/** All that is needed to carry on after a reload. */
export interface Upload extends LocalFile {
  folderId: string;
  remote: Remote | null;
  /** What the server has confirmed. */
  sentBytes: number;
  paused: boolean;
  /** The user has been told of a 403, and nothing has got through since. */
  forbidden: boolean;
}

export interface Committed {
  file: FileInfo;
  importId: string | null;
}

export function newUpload(file: LocalFile, folderId: string): Upload {
  return { ...file, folderId, remote: null, sentBytes: 0, paused: false, forbidden: false };
}

export type Trouble = "unreachable" | "unauthorized" | "forbidden" | "gone" | "serverError" | "refused";

export function troubleOf(failure: Failure): Trouble {
  const { code, status } = failure;
  if (code === FILE_UNREADABLE) return "refused";
  if (status === 401) return "unauthorized";
  if (status === 403) return "forbidden";
  if (status === 404 || status === 410) return "gone";
  if (isUnreachable(failure)) return "unreachable";
  const isReasoned = Object.values(ERRORS).some((error) => error.code === code);
  const disagreesOnOffset = code === ERRORS.uploadIncomplete.code || (!isReasoned && [400, 409].includes(status));
  return status >= 500 || disagreesOnOffset ? "serverError" : "refused";
}
