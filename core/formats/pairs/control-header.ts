import { columnsMeaning, namedPairs, readHeading } from "#core/formats/table/headings.ts";
import type { HeaderReader } from "#core/survey/control-rows.ts";

/** X is north, as surveyors have it. */
export const readControlHeader: HeaderReader = (cells) => {
  const headings = cells.map(readHeading);
  const [north, east] = namedPairs(headings)[0]?.columns ?? [];
  if (north === undefined || east === undefined) return null;
  const name = columnsMeaning(headings, "name").find((column) => column !== north) ?? (north && east ? 0 : -1);
  return { name, north, east, height: columnsMeaning(headings, "height")[0] ?? -1 };
};
