import { get, keys } from "idb-keyval";
import type { WaitingEdit } from "#machines/outbox/waiting-edit.ts";
import { APP_NAME } from "#src/api/brand.ts";
import { batchedStore } from "./batched-store.ts";

/** Raise it when `WaitingEdit` changes, and go on reading the older records: they are work that is nowhere else. */
const RECORD_VERSION = 1;

const records = batchedStore(`${APP_NAME}:edits`, "waiting");

/** Edits that the browser would not store, as when its disk is full. They are still sent. */
const unkept = new Set<string>();

/** Whether leaving the page now would lose an edit. */
export const hasUnkeptEdits = (): boolean => records.isBehind() || unkept.size > 0;

export interface EditStore {
  /** Null erases. */
  write(id: string, edit: WaitingEdit | null): void;
  /** What is stored stays. */
  close(): void;
}

interface Listeners {
  onRestored(edits: WaitingEdit[]): void;
  onElsewhere(id: string, edit: WaitingEdit | null): void;
  onUnkept(): void;
}

/** One user's waiting edits, which all their tabs share. */
export function openEditStore(userId: string, listeners: Listeners): EditStore {
  const prefix = `${RECORD_VERSION}/${userId}/`;
  const channel = new BroadcastChannel(`${APP_NAME}:edits:${prefix}`);
  /** News of these is later than what is being read. */
  const heard = new Set<string>();
  let isOpen = true;

  channel.addEventListener("message", ({ data: [id, edit] }: MessageEvent<[string, WaitingEdit | null]>) => {
    heard.add(id);
    listeners.onElsewhere(id, edit);
  });

  async function restore(): Promise<void> {
    const own = (await keys<string>(records.store)).filter((key) => key.startsWith(prefix));
    const stored = await Promise.all(own.map((key) => get<WaitingEdit>(key, records.store)));
    if (isOpen) listeners.onRestored(stored.flatMap((edit) => (edit && !heard.has(edit.id) ? edit : [])));
  }
  restore().catch((error: unknown) => console.warn("Could not read the edits that wait in this browser.", error));

  return {
    write(id, edit) {
      heard.add(id);
      channel.postMessage([id, edit]);
      const onFailure = () => {
        if (!edit) return void unkept.delete(id);
        unkept.add(id);
        listeners.onUnkept();
      };
      records.change(prefix + id, edit ?? undefined).then(() => unkept.delete(id), onFailure);
    },
    close() {
      isOpen = false;
      channel.close();
    },
  };
}
