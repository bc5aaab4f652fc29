import type { Block, Drawing, Entity } from "./drawing/model.ts";
import { countBlockEntities, readBlockEntities, readModelSpace } from "./entities.ts";
import type { Header, Outline } from "./outline.ts";
import type { Bookmark, Records } from "./records.ts";
import { readTables } from "./tables.ts";

const EXTERNAL = 4 | 8;
const ENTITIES_PER_REPORT = 20_000;

/** Entities are read as they are drawn, and a block when it is first used. `open` gives a cursor of its own. */
export function drawingOf(
  open: () => Records,
  outline: Outline,
  header: Header,
  onProgress?: (fraction: number) => void,
): Drawing {
  const records = open();
  const tables = readTables(records, outline.tables);
  const bookmarks = new Map<string, Bookmark>();
  let paperSpace = 0;
  for (const bookmark of outline.blocks) {
    records.goTo(bookmark);
    const key = records.name(2).toUpperCase();
    bookmarks.set(key, bookmark);
    if (/^[*$]PAPER_SPACE/.test(key)) paperSpace += countBlockEntities(records);
  }

  const blocks = new Map<string, Block>();
  function block(name: string): Block | undefined {
    const key = name.toUpperCase();
    const bookmark = bookmarks.get(key);
    if (bookmark && !blocks.has(key)) {
      records.goTo(bookmark);
      const shown = tables.blockNames.get(tables.originals.get(key) ?? "?") ?? records.name(2);
      const [base, flags] = [records.vec(10), records.number(70)];
      const entities = readBlockEntities(records, tables);
      blocks.set(key, { name: shown, base, external: (flags & EXTERNAL) > 0 && entities.length === 0, entities });
    }
    return blocks.get(key);
  }

  function* modelSpace(): Generator<Entity> {
    // Some programs keep model space in its block.
    yield* block("*Model_Space")?.entities ?? [];
    const cursor = open();
    let count = 0;
    for (const section of outline.entities) {
      cursor.goTo(section);
      for (const entity of readModelSpace(cursor, tables, () => paperSpace++)) {
        if (++count % ENTITIES_PER_REPORT === 0) onProgress?.(cursor.bookmark.offset / cursor.bytes.length);
        yield entity;
      }
    }
  }

  const { layers, lineTypes } = tables;
  return { ...header, layers, lineTypes, block, modelSpace: modelSpace(), paperSpaceCount: () => paperSpace };
}
