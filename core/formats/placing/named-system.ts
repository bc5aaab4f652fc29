import type { NamedSystem, Reading } from "#core/formats/reader.ts";
import { sameDatum, WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Placement } from "#core/survey/layer.ts";
import type { Note } from "#core/survey/note.ts";

/** On the datum of `nearby`, it takes that system's shift, which may be the site's own. */
export async function systemNamed(
  named: NamedSystem | undefined,
  nearby: CoordinateSystem | null | undefined,
): Promise<CoordinateSystem | undefined> {
  if (!named || named.code === "obfuscated") return undefined;
  if (named.code === WGS84.epsg) return WGS84;
  const system = (await import("#core/geodesy/catalogue.ts")).systemByCode(named.code);
  return system && nearby?.datum.name === system.datum.name ? { ...system, datum: nearby.datum } : system;
}

/** For headings whose system could not simply be used: a datum over a grid, an unknown code, or a web map's degrees. */
export function contradictedName(
  { namedSystem, coordinates }: Reading,
  named: CoordinateSystem | undefined,
  placement: Placement | null,
): { questions?: Note[]; notes?: Note[] } {
  if (!namedSystem) return {};
  const params = { named: namedSystem.name, system: placement?.system.name ?? "" };
  if (namedSystem.code === "obfuscated")
    return { questions: [{ code: "coordinatesObfuscated", level: "warning", params }] };
  if (!placement) return { notes: [{ code: "headingNamesSystem", level: "info", params }] };

  const { system, origin } = placement;
  const isUsable = named && (named.kind === "geographic") === (coordinates === "geographic");
  // "NAD83" stands for any of its realizations.
  const isOnDatum = (datum: CoordinateSystem) =>
    system.kind !== "local" && (sameDatum(datum, system) || system.datum.name?.startsWith(`${datum.datum.name}(`));
  if (isUsable || (named && isOnDatum(named))) return {};
  const doubt: Note[] = [{ code: "headingSystemDiffers", level: "warning", params }];
  return origin === "user" ? { notes: doubt } : { questions: doubt };
}
