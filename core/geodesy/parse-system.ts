import { TABLES } from "./catalogue-data.ts";
import { systemOfDefinition } from "./catalogue-match.ts";
import type { Omission } from "./catalogue-tables.ts";
import { systemByCode } from "./catalogue.ts";
import { heightSystemByCode, MixedUnits, withHeights } from "./compound.ts";
import { MAPINFO_START, systemOfMapInfo } from "./mapinfo-system.ts";
import { definitionOfTerms } from "./proj-definition.ts";
import { splitTerms, take } from "./proj-string.ts";
import { Refusal } from "./refusal.ts";
import { systemOfJson } from "./saved-system.ts";
import { type CoordinateSystem, type LengthUnit, LONGEST_DEFINITION, LONGEST_SAVED_SYSTEM } from "./system.ts";
import { checkSystem } from "./transform.ts";
import { systemOfWkt } from "./wkt-system.ts";

const EPSG_CODE =
  /^(?:(?:urn:ogc:def:crs:)?epsg\s*[:：]?(?:[\d.]*:)?\s*|https?:\/\/www\.opengis\.net\/def\/crs\/epsg\/[\d.]+\/)?(\d{1,9})(?:\s*\+\s*(?:epsg:)?(\d{1,9}))?$/i;
const WGS84_NAME = /^(?:wgs[ -]?84|(?:urn:ogc:def:crs:)?(?:ogc:(?:[\d.]*:)?)?crs:?84)$/i;

const OMISSIONS: Record<Omission, string> = {
  unit: "epsgUnsupportedUnit",
  method: "epsgUnsupportedMethod",
  mismatch: "epsgUnsupportedMethod",
  geocentric: "systemNotHorizontal",
  vertical: "systemNotHorizontal",
};

function horizontalOfCode(code: number): CoordinateSystem {
  const system = systemByCode(code);
  if (system) return system;
  // A compound code fails for one of its parts, or for how they go together.
  const compound = TABLES.compounds.find((row) => row[0] === code);
  if (compound) return systemOfCodes(compound[2], compound[3]);
  const reason = heightSystemByCode(code) ? "vertical" : TABLES.omitted.find((row) => row[0] === code)?.[1];
  throw new Refusal(reason ? OMISSIONS[reason] : "epsgUnknown", { code: String(code) });
}

function systemOfCodes(horizontalCode: number, heightCode?: number): CoordinateSystem {
  const system = horizontalOfCode(horizontalCode);
  if (heightCode === undefined) return system;
  const heights = heightSystemByCode(heightCode);
  if (!heights) throw new Refusal("epsgUnsupportedHeights", { code: String(heightCode) });
  return withHeights(system, heights);
}

function systemOfProjString(text: string): CoordinateSystem {
  const terms = splitTerms(text);
  const init = take(terms, "init");
  if (init === undefined) return systemOfDefinition(definitionOfTerms(terms));
  const code = /^epsg:(\d{1,9})$/i.exec(init)?.[1];
  const override = [...terms.keys()].find((name) => name !== "no_defs" && name !== "type");
  if (!code || override) throw new Refusal("systemUnsupportedParameter", { parameter: override ?? "init" });
  return systemOfCodes(Number(code));
}

function read(text: string): CoordinateSystem {
  const [, code, heightCode] = EPSG_CODE.exec(text) ?? [];
  if (code) return systemOfCodes(Number(code), heightCode ? Number(heightCode) : undefined);
  if (WGS84_NAME.test(text)) return systemOfCodes(4326);
  if (text.startsWith("{")) return systemOfJson(text);
  if (MAPINFO_START.test(text)) return systemOfMapInfo(text);
  if (/^\w+\s*[[(]/.test(text)) return systemOfWkt(text);
  if (/(^|[\s+])(proj|init)\s*=/.test(text)) return systemOfProjString(text);
  throw new Refusal("systemUnreadable");
}

/** Reads an EPSG code, a PROJ string, WKT, a MapInfo line or a saved system. What cannot be honoured is refused. */
export function parseSystem(text: string): CoordinateSystem {
  const limit = text.trimStart().startsWith("{") ? LONGEST_SAVED_SYSTEM : LONGEST_DEFINITION;
  if (text.length > limit) throw new Refusal("systemTooLong", { limit });
  // Some programs end a .prj with a NUL.
  return checkSystem(read(text.replaceAll("\0", "").trim()));
}

/** For a file's own definition. Where its heights have a unit other than the grid's, the caller must convert them. */
export function parseStatedSystem(text: string): { system: CoordinateSystem; heightUnit?: LengthUnit } {
  try {
    const system = parseSystem(text);
    return system.height.kind === "unknown" ? { system } : { system, heightUnit: system.unit };
  } catch (error) {
    if (!(error instanceof MixedUnits)) throw error;
    return { system: checkSystem(error.system), heightUnit: error.heightUnit };
  }
}
