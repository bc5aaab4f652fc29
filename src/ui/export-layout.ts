import type { ColumnRole } from "#core/survey/read-settings.ts";

const IN_DEGREES: Partial<Record<ColumnRole, ColumnRole>> = { north: "latitude", east: "longitude" };
const ON_GRID: Partial<Record<ColumnRole, ColumnRole>> = { latitude: "north", longitude: "east" };

/** The columns that will be written. Their order holds whichever kind of system is chosen. */
export function columnsFor(
  chosen: ColumnRole[] | undefined,
  geographic: boolean,
  attributeCount: number,
): ColumnRole[] {
  const columns = chosen ?? [
    "name",
    "north",
    "east",
    "height",
    "code",
    ...Array<ColumnRole>(attributeCount).fill("attribute"),
  ];
  return columns.map((role) => (geographic ? IN_DEGREES : ON_GRID)[role] ?? role);
}

/** Splits off the attributes at the end, which may be dozens and are switched together. */
export function splitExtras(columns: ColumnRole[]): { own: ColumnRole[]; extras: ColumnRole[] } {
  const end = columns.findLastIndex((role) => role !== "attribute") + 1;
  return { own: columns.slice(0, end), extras: columns.slice(end) };
}
