import type { Incoming } from "#src/state/incoming.ts";

async function walk(entry: FileSystemEntry, folders: string[]): Promise<Incoming[]> {
  if (entry.isFile)
    return [
      {
        folders,
        file: await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      },
    ];
  const inside = [...folders, entry.name];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Incoming[] = [];
  // A reader gives a hundred entries at a time.
  for (
    let batch;
    (batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))).length > 0;
  ) {
    for (const child of batch) found.push(...(await walk(child, inside)));
  }
  return found.length > 0 ? found : [{ folders: inside }];
}

/** The files of a drop, and those in its folders. Call it within the event, after which the items are gone. */
export async function readDrop({ items }: DataTransfer): Promise<Incoming[]> {
  const reading = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? walk(entry, []) : Promise.resolve(file ? [{ folders: [], file }] : []);
  });
  return (await Promise.all(reading)).flat();
}
