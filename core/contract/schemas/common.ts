import { z } from "zod";
import { LIMITS } from "#core/contract/limits.ts";
import type { Note } from "#core/survey/note.ts";

export const id = z.uuid();
export const byId = z.object({ id });
export const timestamp = z.iso.datetime();
export const name = z.string().trim().min(1).max(LIMITS.nameLength);
export const nothing = z.null();

/** `[minEast, minNorth, maxEast, maxNorth]`, or `[west, south, east, north]` in degrees. */
export const bounds = z.tuple([z.number(), z.number(), z.number(), z.number()]);

export const paging = z.object({
  page: z.coerce.number<number>().int().min(1).default(1),
  pageSize: z.coerce.number<number>().int().min(1).max(LIMITS.pageSize).default(100),
});

export const pageOf = <Item extends z.ZodType>(item: Item) => z.object({ items: z.array(item), total: z.int() });

export const note = z.object({
  code: z.string(),
  level: z.enum(["info", "warning", "skipped", "error"]),
  params: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  line: z.int().optional(),
}) satisfies z.ZodType<Note>;
