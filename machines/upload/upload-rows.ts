import { itemOf, type UploadItem, type UploadSnapshot } from "./upload-item.ts";
import { type Upload, UPLOADS_AT_ONCE } from "./upload.ts";

/** What the upload centre knows of one upload. */
export interface Row {
  item: UploadItem;
  lastModified: number;
  /** It holds one of the few places for sending. */
  running: boolean;
}

export function rowOf(snapshot: UploadSnapshot, before?: Row): Row {
  // A snapshot from just before the upload was told to start does not take its place away.
  const running = snapshot.matches("active") || (snapshot.matches("queued") && before?.running === true);
  return { item: itemOf(snapshot), lastModified: snapshot.context.upload.lastModified, running };
}

export function listedItems(rows: Row[]): UploadItem[] {
  return rows.map(({ item }) => item).filter((item) => !item.isCancel);
}

const destinationOf = ({ folderId, name }: Pick<Upload, "folderId" | "name">) => `${folderId}/${name}`;

/** The unfinished upload of the same file to the same folder. A file that has been changed since is another file. */
export function unfinishedTwin(rows: Row[], upload: Upload): Row | undefined {
  return rows.find(
    ({ item, lastModified }) =>
      lastModified === upload.lastModified &&
      item.size === upload.size &&
      destinationOf(item) === destinationOf(upload) &&
      item.phase !== "done" &&
      !item.isCancel,
  );
}

/** Files of one name go one after the other, so that their versions are in the order in which they were added. */
export function rowsToStart(rows: Row[]): Row[] {
  const taken = rows.filter((row) => row.running);
  const runningCount = taken.length;
  for (const row of rows) {
    if (taken.length >= UPLOADS_AT_ONCE) break;
    const isFree = () => taken.every(({ item }) => destinationOf(item) !== destinationOf(row.item));
    if (row.item.phase === "queued" && !row.item.isCancel && isFree()) taken.push(row);
  }
  return taken.slice(runningCount);
}
