import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "./ddl.ts";

// Ids are UUIDs, times are ISO text, flags are 0 or 1 and JSON is text, so that both databases return the same values.
// Each domain's tables.ts says what its columns mean.

/** The first four are better-auth's, in the types that it expects. */
const ACCOUNTS = `
  create table "user" (
    id text not null primary key, name text not null, email text not null unique, emailVerified boolean not null,
    image text, createdAt timestamptz not null, updatedAt timestamptz not null);
  create table session (
    id text not null primary key, userId text not null references "user" (id) on delete cascade,
    token text not null unique, expiresAt timestamptz not null, ipAddress text, userAgent text,
    createdAt timestamptz not null, updatedAt timestamptz not null);
  create index sessionsByUser on session (userId);
  create table account (
    id text not null primary key, userId text not null references "user" (id) on delete cascade,
    accountId text not null, providerId text not null, password text, scope text,
    accessToken text, refreshToken text, idToken text, accessTokenExpiresAt timestamptz, refreshTokenExpiresAt timestamptz,
    createdAt timestamptz not null, updatedAt timestamptz not null);
  create index accountsByUser on account (userId);
  create table verification (
    id text not null primary key, identifier text not null, value text not null, expiresAt timestamptz not null,
    createdAt timestamptz not null, updatedAt timestamptz not null);
  create index verificationsByIdentifier on verification (identifier);
  create table administrators (userId text not null primary key references "user" (id) on delete cascade);`;

const SPACES = `
  create table spaces (
    id text not null primary key, kind text not null, name text not null, plan text, quotaBytes bigint,
    usedBytes bigint not null, reservedBytes bigint not null, createdAt text not null);
  create table members (
    spaceId text not null references spaces (id), userId text not null references "user" (id), role text not null,
    createdAt text not null, primary key (spaceId, userId));
  create index membersByUser on members (userId);
  create table usageEntries (
    subjectId text not null primary key, spaceId text not null references spaces (id), state text not null,
    bytes bigint not null, createdAt text not null);
  create index usageBySpace on usageEntries (spaceId);`;

const PLATFORM = `
  create table settings (name text not null primary key, value text not null);
  create table blobs (sha256 text not null primary key, size bigint not null, releasedAt text);
  create table blobReferences (
    sha256 text not null references blobs (sha256), ownerId text not null, primary key (sha256, ownerId));
  create index blobReferencesByOwner on blobReferences (ownerId);
  create table jobs (
    id text not null primary key, spaceId text not null references spaces (id), projectId text, kind text not null,
    subject text not null, subjectId text not null, lane text not null, status text not null,
    progress double precision not null, kills integer not null, createdBy text not null, createdAt text not null,
    finishedAt text);
  create index jobsByStatus on jobs (status, createdAt);`;

const FILES = `
  create table folders (
    id text not null primary key, spaceId text not null references spaces (id), parentId text references folders (id),
    type text not null, name text not null, nameKey text not null,
    createdBy text not null, createdAt text not null, updatedAt text not null, trashedAt text);
  create unique index folderNames on folders (spaceId, type, (coalesce(parentId, '')), nameKey) where trashedAt is null;
  create index foldersByParent on folders (parentId);
  create table files (
    id text not null primary key, spaceId text not null references spaces (id),
    folderId text not null references folders (id), name text not null, nameKey text not null,
    versionNumber integer not null, createdAt text not null, updatedAt text not null, trashedAt text);
  create unique index fileNames on files (folderId, nameKey) where trashedAt is null;
  create index filesByFolder on files (folderId, updatedAt);
  create index filesBySpace on files (spaceId, updatedAt);
  create table fileVersions (
    id text not null primary key, fileId text not null references files (id), number integer not null,
    sha256 text not null references blobs (sha256), size bigint not null,
    createdBy text not null, createdAt text not null, unique (fileId, number));
  create table uploads (
    id text not null primary key, spaceId text not null references spaces (id), folderId text not null,
    name text not null, size bigint not null, state text not null, fileVersionId text, importId text,
    createdBy text not null, touchedAt text not null);
  create table projects (
    id text not null primary key references folders (id), spaceId text not null references spaces (id),
    system text not null, footprint text not null, layerCount integer not null, synthetic integer not null);
  create index projectsBySpace on projects (spaceId);`;

const LAYERS = `
  create table layers (
    id text not null primary key, spaceId text not null references spaces (id),
    projectId text not null references projects (id), kind text not null, name text not null, style text not null,
    versionNumber integer not null, nextFeatureId bigint not null, createdAt text not null, trashedAt text);
  create index layersByProject on layers (projectId, createdAt);
  create table layerBases (
    id text not null primary key, layerId text not null references layers (id),
    sha256 text not null references blobs (sha256), size bigint not null, firstFeatureId bigint not null);
  create table layerEdits (
    id text not null primary key, layerId text not null references layers (id), clientId text not null,
    startVersionId text not null, previousId text references layerEdits (id), changes text not null,
    createdBy text not null, createdAt text not null, unique (layerId, clientId));
  create table layerVersions (
    id text not null primary key, layerId text not null references layers (id), number integer not null,
    cause text not null, importId text, baseId text not null references layerBases (id),
    editId text references layerEdits (id), placement text not null, steps text not null, coordinates text not null,
    count bigint not null, bounds text not null, footprint text not null,
    createdBy text not null, createdAt text not null, unique (layerId, number));
  create table spatialIndexes (
    id text not null primary key, layerId text not null references layers (id), cacheKey text not null,
    sha256 text not null references blobs (sha256), size bigint not null, createdAt text not null,
    unique (layerId, cacheKey));`;

const IMPORTS_AND_EXPORTS = `
  create table imports (
    id text not null primary key, spaceId text not null references spaces (id),
    projectId text not null references projects (id), mainFileId text not null references files (id),
    status text not null, decided integer not null, choices text not null, readerVersion integer,
    reasons text not null, report text not null, jobId text references jobs (id),
    replaceLayerId text references layers (id), createdAt text not null, dismissedAt text);
  create index importsByProject on imports (projectId, createdAt);
  create index importsByFile on imports (mainFileId);
  create table importFiles (
    importId text not null references imports (id), position integer not null, path text not null,
    fileVersionId text not null references fileVersions (id), primary key (importId, position));
  create table importLayers (
    importId text not null references imports (id), position integer not null,
    layerId text not null references layers (id), primary key (importId, position));
  create table exports (
    id text not null primary key, spaceId text not null references spaces (id),
    projectId text not null references projects (id), jobId text not null references jobs (id),
    fileName text not null, language text not null, request text not null, count bigint, sha256 text, size bigint,
    notes text not null, createdAt text not null);
  create index exportsByProject on exports (projectId, createdAt);
  create table exportVersions (
    exportId text not null references exports (id), position integer not null,
    versionId text not null references layerVersions (id), primary key (exportId, position));
  create table customFormats (
    id text not null primary key, spaceId text not null references spaces (id), name text not null,
    nameKey text not null, layout text not null, createdAt text not null, unique (spaceId, nameKey));`;

export async function createModel(db: Db): Promise<void> {
  for (const script of [ACCOUNTS, SPACES, PLATFORM, FILES, LAYERS, IMPORTS_AND_EXPORTS])
    await runStatements(db, script);
}
