import type { ColumnRole } from "./read-settings.ts";

const COUNTERPARTS: Partial<Record<ColumnRole, ColumnRole>> = {
  north: "latitude",
  east: "longitude",
  latitude: "north",
  longitude: "east",
};
const GEOGRAPHIC: ColumnRole[] = ["latitude", "longitude"];

/**
 * Gives one column a role and keeps the layout usable. The column that had the role takes the one given up, so
 * that one choice swaps north and east; and the other axis follows a change between grid and geographic.
 */
export function assignRole(roles: ColumnRole[], column: number, role: ColumnRole): ColumnRole[] {
  const inKind = (each: ColumnRole) =>
    role in COUNTERPARTS && each in COUNTERPARTS && GEOGRAPHIC.includes(each) !== GEOGRAPHIC.includes(role)
      ? COUNTERPARTS[each]!
      : each;
  const before = roles.map(inKind);
  const unique = role !== "attribute" && role !== "ignore";
  return before.map((each, i) => (i === column ? role : unique && each === role ? before[column]! : each));
}
