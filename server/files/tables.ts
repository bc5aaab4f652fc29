import type { Db } from "#server/platform/database/db.ts";

export const FOLDER_TYPES = { project: "02" } as const;
export type FolderType = (typeof FOLDER_TYPES)[keyof typeof FOLDER_TYPES];

export interface Folder {
  id: string;
  spaceId: string;
  parentId: string | null;
  type: FolderType;
  name: string;
  nameKey: string;
  createdBy: string;
  createdAt: string;
  updatedAt: string;
  trashedAt: string | null;
}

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
  files: {
    id: string;
    spaceId: string;
    folderId: string;
    name: string;
    nameKey: string;
    /** Of its newest version. */
    versionNumber: number;
    createdAt: string;
    updatedAt: string;
    trashedAt: string | null;
  };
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
};

export const tables = (db: Db) => db.withTables<Tables>();
