import { lazily, rowByCode, TABLES } from "./catalogue-data.ts";
import { areaAt, type SystemRow, systemOfRow } from "./catalogue-tables.ts";
import { heightSystemByCode, withHeights } from "./compound.ts";
import { areaContains } from "./known-systems.ts";
import { nameKey } from "./name-key.ts";
import { readProjection, writeProjection } from "./proj-string.ts";
import { obscurity, remoteness } from "./search-ranking.ts";
import { patternOf, wordsOf, wordsOfQuery } from "./search-words.ts";
import type { CoordinateSystem, LengthUnit } from "./system.ts";

export interface CatalogueQuery {
  search?: string;
  /** WGS 84 degrees. */
  longitude?: number;
  latitude?: number;
}

export interface CatalogueMatch {
  system: CoordinateSystem;
  areaName: string;
}

function compoundByCode(code: number): CatalogueMatch | undefined {
  const compound = TABLES.compounds.find((row) => row[0] === code);
  if (!compound) return undefined;
  const [, name, horizontalCode, heightCode, area] = compound;
  const horizontal = systemByCode(horizontalCode);
  const heights = heightSystemByCode(heightCode);
  if (!horizontal || !heights || (horizontal.kind === "projected" && horizontal.unit !== heights.unit))
    return undefined;
  return { system: { ...withHeights(horizontal, heights), name, epsg: code }, areaName: TABLES.areas[area]![0] };
}

function matchOf(row: SystemRow): CatalogueMatch {
  return { system: systemOfRow(TABLES, row), areaName: TABLES.areas[row[6]]![0] };
}

function matchByCode(code: number): CatalogueMatch | undefined {
  const row = rowByCode(code);
  return row ? matchOf(row) : compoundByCode(code);
}

export function systemByCode(code: number): CoordinateSystem | undefined {
  return matchByCode(code)?.system;
}

const currentRows = lazily(() => TABLES.systems.filter((row) => row[7] !== "deprecated"));

/** What a name leaves unsaid: zone 38 is on 114E, and a plain Gauss-Kruger zone is 6° wide. */
function impliedWords(name: string, projection: string): string {
  const zone = /\+zone=(\d+)/.exec(projection)?.[1];
  const meridian = zone ? 6 * Number(zone) - 183 : Number(/tmerc.* \+lon_0=(-?\d+) /.exec(projection)?.[1]);
  const width = /Gauss-Kruger (zone|CM)/.test(name) && !name.includes("3-degree") ? "6-degree" : "";
  return `${width} ${Number.isNaN(meridian) ? "" : `${Math.abs(meridian)}${meridian < 0 ? "W" : "E"}`}`;
}

const UNIT_WORDS: Record<LengthUnit, string> = { metre: "metre", foot: "ft ift", "us-foot": "ftus" };

const searchIndex = lazily(() => {
  const joined = (...texts: string[]) => ` ${wordsOf(texts.join(" ")).join(" ")} `;
  const datumWords = TABLES.datums.map(([name, , , , aliases]) => joined(name, ...aliases));
  const areaWords = TABLES.areas.map(([name, description]) =>
    joined(name.startsWith("World") ? name : `${name} ${description}`.replace(/\d+\S*/g, "")),
  );
  return currentRows().map((row) => {
    const [code, name, projection, unit, datum, , area, , aliases] = row;
    const implied = impliedWords(name, TABLES.projections[projection]!);
    const named = joined(name, ...aliases, implied, UNIT_WORDS[unit]) + datumWords[datum]!;
    return { row, name: joined(name), named: ` ${code}${named}`, area: areaWords[area]! };
  });
});

/** Every word must be found. It counts most in the name, less in another name, and least in the area's. */
function rowsMatching(words: string[]): { row: SystemRow; distance: number }[] {
  if (words.length === 0) return currentRows().map((row) => ({ row, distance: 0 }));
  const patterns = words.map(patternOf);
  const key = words.join("");
  const whole = ` ${words.join(" ")} `;
  return searchIndex().flatMap(({ row, name, named, area }) => {
    let distance = 0;
    for (const pattern of patterns) {
      if (pattern.test(name)) continue;
      if (pattern.test(named)) distance += 1;
      else if (pattern.test(area)) distance += 2;
      else return [];
    }
    if (name === whole || row[8].some((alias) => nameKey(alias) === key)) distance = -2;
    else if (name.startsWith(whole) && words.length > 1) distance -= 0.5;
    // Of two that match alike, the name with less left over is the one meant: Texas Central, not Texas North Central.
    return { row, distance: distance + name.split(" ").length / 1000 };
  });
}

/** All matches, best first. A place alone gives the systems that cover it; with words, those come first. */
export function searchCatalogue({ search = "", longitude, latitude }: CatalogueQuery): CatalogueMatch[] {
  const words = wordsOfQuery(search);
  const placed = longitude !== undefined && latitude !== undefined;
  const byCode = words.length === 1 && /^\d+$/.test(words[0]!) ? matchByCode(Number(words[0])) : undefined;

  const ranked = rowsMatching(words)
    .filter(({ row }) => row[0] !== byCode?.system.epsg)
    .map(({ row, distance }) => {
      const covers = placed && areaContains(areaAt(TABLES, row[6]), longitude, latitude);
      return {
        row,
        covers,
        order: covers ? 4 * distance + remoteness(row, longitude, latitude) : 2 * distance + obscurity(row),
      };
    })
    .filter(({ covers }) => covers || !placed || words.length > 0)
    .sort((a, b) => Number(b.covers) - Number(a.covers) || a.order - b.order || a.row[0] - b.row[0]);
  return [...(byCode ? [byCode] : []), ...ranked.map(({ row }) => matchOf(row))];
}

const ZONE_STEP = 1_000_000;

/** The numbers that a meridian has as a 3° zone, and as a 6° zone of Gauss-Krüger and of UTM. */
function zoneNumbers(meridian: number): number[] {
  const eastward = (meridian + 360) % 360;
  return [eastward / 3, (eastward + 3) / 6, (meridian + 183) / 6].filter((zone) => Number.isInteger(zone) && zone > 0);
}

/**
 * The same grid with the zone number before its eastings, or without it. They come from the catalogue where it has
 * them; a Gauss-Krüger grid that it lacks is made.
 */
export function zonePrefixTwins(system: CoordinateSystem): CoordinateSystem[] {
  if (system.kind !== "projected" || system.unit !== "metre") return [];
  const projection = readProjection(system.projection);
  const { x_0: falseEasting = 0, lon_0: meridian = 0, k } = projection.parameters;
  if (projection.method !== "tmerc" || falseEasting % ZONE_STEP !== 500_000) return [];

  const prefixes = [0, ...zoneNumbers(meridian)];
  const own = Math.floor(falseEasting / ZONE_STEP);
  if (!prefixes.includes(own)) return [];
  return [...new Set(prefixes)].flatMap((prefix) => {
    if (prefix === own) return [];
    const parameters = { ...projection.parameters, x_0: prefix * ZONE_STEP + 500_000 };
    const text = writeProjection({ ...projection, parameters });
    const position = TABLES.projections.indexOf(text);
    const listed = currentRows()
      .filter((row) => row[2] === position && row[3] === "metre" && TABLES.datums[row[4]]![0] === system.datum.name)
      .map((row) => systemOfRow(TABLES, row));
    const made = {
      ...system,
      epsg: null,
      projection: text,
      name: `${system.name.slice(0, 220)} (+x_0=${parameters.x_0})`,
    };
    // A user's own shift and heights carry over, and with their own shift the twin is not EPSG's system.
    if (listed.length > 0 && system.epsg !== null) return listed.map((twin) => ({ ...twin, height: system.height }));
    const utmNumber = prefix === (meridian + 183) / 6;
    return system.epsg === null && (prefix === 0 || utmNumber === (k === 0.9996)) ? made : [];
  });
}
