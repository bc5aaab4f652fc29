import type { FolderType } from "#core/contract/folder-types.ts";
import type { Db, Json } from "#server/platform/database/db.ts";

/** The keys are for clashes, search and order: see platform/names.ts. */
interface Labels {
  name: string;
  nameKey: string;
  sortKey: string;
  remark: string;
  remarkKey: string;
}

export interface Folder extends Labels {
  id: string;
  spaceId: string;
  /** Null for a root, whose name is empty. */
  parentId: string | null;
  /** Its root's. */
  type: FolderType;
  /** The project that it is, or lies in. */
  projectId: string | null;
  createdBy: string;
  createdAt: string;
  updatedAt: string;
  /** Set only on the folder that was deleted, and not on those in it. */
  trashedAt: string | null;
  /** The nearest deleted folder, from itself upwards. While there is one, nothing in it can be reached. */
  trashId: string | null;
}

interface FileRow extends Labels {
  id: string;
  spaceId: string;
  folderId: string;
  /** These two are its newest version's. */
  versionNumber: number;
  newestSize: number;
  createdAt: string;
  updatedAt: string;
  trashedAt: string | null;
}

type Edges = Record<"west" | "south" | "east" | "north", number | null>;

export interface Upload {
  id: string;
  spaceId: string;
  folderId: string;
  name: string;
  size: number;
  state: "open" | "committed" | "cancelled";
  /** What its commit gave, so that a repeated call has the same answer. */
  fileVersionId: string | null;
  importId: string | null;
  createdBy: string;
  touchedAt: string;
}

type Tables = {
  folders: Folder;
  files: FileRow;
  fileVersions: {
    id: string;
    fileId: string;
    number: number;
    sha256: string;
    size: number;
    createdBy: string;
    createdAt: string;
  };
  uploads: Upload;
  /** `sourceId` is a layer made from the file, or the file itself. A layer that is not on the map has no edges. */
  footprints: Edges & { sourceId: string; fileId: string };
  fileUses: { layerId: string; fileId: string; projectId: string };
  awaitedFootprints: { fileId: string; spaceId: string; createdBy: string; createdAt: string };
  /** A selection is too long for a signed address. */
  zipRequests: { id: string; itemIds: Json<string[]>; createdAt: string };
};

export const tables = (db: Db) => db.withTables<Tables>();
