import { createStore, delMany, setMany } from "idb-keyval";

/**
 * An IndexedDB store whose changes go in together. A transaction apiece would queue behind one another for minutes
 * when a folder is dropped, and a reload would lose those still waiting.
 */
export function batchedStore(database: string, name: string) {
  const store = createStore(database, name);
  let waiting = new Map<string, unknown>();
  let next: Promise<unknown> | null = null;
  let last: Promise<unknown> = Promise.resolve();
  let unwritten = 0;

  function flush() {
    const changes = [...waiting];
    [waiting, next] = [new Map(), null];
    const kept = changes.filter(([, value]) => value !== undefined);
    const erased = changes.flatMap(([key, value]) => (value === undefined ? key : []));
    return Promise.all([kept.length > 0 && setMany(kept, store), erased.length > 0 && delMany(erased, store)]);
  }

  return {
    store,
    isBehind: () => unwritten > 0,
    /** Undefined erases. It resolves once the change is stored. */
    change(key: string, value: unknown): Promise<unknown> {
      waiting.set(key, value);
      if (!next) {
        unwritten++;
        last = next = last.then(flush, flush).finally(() => unwritten--);
      }
      return next;
    },
  };
}
