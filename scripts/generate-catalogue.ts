// Writes core/geodesy/catalogue/epsg.json from PROJ's database. PYTHON names an interpreter that has pyproj.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type CatalogueTables, type Omission, type SystemRow, systemOfRow } from "#core/geodesy/catalogue-tables.ts";
import { nameKey } from "#core/geodesy/name-key.ts";
import { projectionOfTerms, splitTerms, writeProjection } from "#core/geodesy/proj-string.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { RADIANS_PER_DEGREE, unitOfLength } from "#core/geodesy/units.ts";
import { createShiftChooser } from "./catalogue/choose-shift.ts";
import { type EpsgSystem, type Extent, readEpsg } from "./catalogue/epsg-database.ts";
import { differenceFromProj, type ProjAnswer, testPoints } from "./catalogue/verify.ts";

const TOLERANCE_METRES = 0.001;

/** PROJ drops the rotation of Belge Lambert 72, which puts it 740 m from its own restatement, EPSG:31370. */
const MISREAD_BY_PROJ = [31300];

function askProj(options: string[], input = ""): string {
  const script = fileURLToPath(new URL("catalogue/ask-proj.py", import.meta.url));
  const python = process.env.PYTHON ?? "python3";
  return execFileSync(python, [script, ...options], { input, encoding: "utf8", maxBuffer: 2 ** 28 });
}

/** Stores each distinct value once, and gives its position. */
function sharedIn<Value>(table: Value[]): (value: Value) => number {
  const positions = new Map<string, number>();
  return (value) => {
    const key = JSON.stringify(value);
    if (!positions.has(key)) positions.set(key, table.push(value) - 1);
    return positions.get(key)!;
  };
}

/** Those that neither the name nor an earlier alias already spells. */
function distinctAliases(name: string, aliases: string[]): string[] {
  const keys = [name, ...aliases].map(nameKey);
  return aliases.filter((_, i) => keys.indexOf(keys[i + 1]!) === i + 1);
}

/** A PROJ string rounds the prime meridian to a name and may drop the axes' directions, so these come from EPSG. */
function projectionOf({ datum }: EpsgSystem, { definition, primeMeridian, directions }: ProjAnswer): string {
  const terms = splitTerms(definition);
  for (const name of ["towgs84", "nadgrids", "units", "vunits", "axis", "wktext", "no_defs", "type"])
    terms.delete(name);
  terms.set("pm", primeMeridian.toFixed(12));
  if (terms.delete("datum")) {
    terms.set("a", String(datum.ellipsoid.a)).set("rf", String(datum.ellipsoid.inverseFlattening));
  }
  // Around a pole both axes point north, or both south.
  const polar = directions[0] === directions[1];
  const [westward, southward] = ["west", "south"].map((direction) => !polar && directions.includes(direction));
  return writeProjection({ ...projectionOfTerms(terms), westward: westward!, southward: southward! });
}

const epsg = readEpsg(askProj(["--database"]).trim());
const chooseShift = createShiftChooser(epsg.datums, epsg.helmerts);
const tables: CatalogueTables = {
  epsgVersion: epsg.epsgVersion,
  projVersion: epsg.projVersion,
  systems: [],
  projections: [],
  datums: [],
  shifts: [],
  areas: [],
  heights: [],
  compounds: [],
  omitted: [],
};
const shiftAt = sharedIn(tables.shifts);
const projectionAt = sharedIn(tables.projections);
const sharedArea = sharedIn(tables.areas);
const areaAt = ({ name, description, area }: Extent) => sharedArea([name, description, ...area]);
tables.datums = epsg.datums.map((datum) => {
  const { name, ellipsoid, extent, aliases } = datum;
  const shift = shiftAt(chooseShift(datum, extent).shift);
  return [name, ellipsoid.a, ellipsoid.inverseFlattening, shift, distinctAliases(name, aliases)];
});

function rowOf(system: EpsgSystem, answer: ProjAnswer | null): SystemRow | Omission {
  const { code, name, type, datum, extent, unitFactor } = system;
  const inDegrees = Math.abs((unitFactor ?? 0) / RADIANS_PER_DEGREE - 1) < 1e-9;
  const unit = type === "projected" ? unitOfLength(unitFactor ?? 0) : inDegrees ? "metre" : undefined;
  if (!unit) return "unit";
  if (!answer || MISREAD_BY_PROJ.includes(code)) return "method";
  try {
    const row: SystemRow = [
      code,
      name,
      projectionAt(projectionOf(system, answer)),
      unit,
      epsg.datums.indexOf(datum),
      shiftAt(chooseShift(datum, extent).shift),
      areaAt(extent),
      system.deprecated ? "deprecated" : type === "geographic 3D" ? "3d" : "",
      distinctAliases(name, system.aliases),
    ];
    const difference = differenceFromProj(systemOfRow(tables, row), testPoints(extent.area), answer);
    if (difference <= TOLERANCE_METRES) return row;
    console.warn(`EPSG:${code} ${name} differs from PROJ by ${difference.toFixed(4)} m`);
    return "mismatch";
  } catch (error) {
    if (error instanceof Refusal) return "method";
    throw error;
  }
}

const horizontal = epsg.systems.filter(({ type }) => type === "projected" || type.startsWith("geographic"));
const questions = horizontal.map(({ code, datum, extent }) => ({
  code,
  points: testPoints(extent.area),
  shift: chooseShift(datum, extent).operation,
}));
const answers = JSON.parse(askProj([], JSON.stringify(questions))) as (ProjAnswer | null)[];
horizontal.forEach((system, i) => {
  const row = rowOf(system, answers[i]!);
  if (typeof row === "string") tables.omitted.push([system.code, row]);
  else tables.systems.push(row);
});
for (const { code, type } of epsg.systems) if (type === "geocentric") tables.omitted.push([code, "geocentric"]);
for (const { code, datum, up, unitFactor, aliases } of epsg.heights) {
  const unit = unitOfLength(unitFactor);
  if (up && unit) tables.heights.push([code, datum, unit, distinctAliases(datum, aliases)]);
  else tables.omitted.push([code, "vertical"]);
}
for (const { code, name, horizontal, vertical, extent } of epsg.compounds) {
  tables.compounds.push([code, name, horizontal, vertical, areaAt(extent)]);
}

// A row to a line, so that an update can be read as a diff.
const members = Object.entries(tables).map(([key, value]: [string, unknown]) => {
  const rows = Array.isArray(value) ? `[\n${value.map((row) => JSON.stringify(row)).join(",\n")}\n]` : null;
  return `"${key}":${rows ?? JSON.stringify(value)}`;
});
writeFileSync(new URL("../core/geodesy/catalogue/epsg.json", import.meta.url), `{${members.join(",\n")}}\n`);

const counts = new Map<string, number>();
const labels = [
  ...tables.systems.flatMap((row) => [`kept ${row[7]}`, `shift ${tables.shifts[row[5]]!.kind}`]),
  ...tables.omitted.map(([, reason]) => `left out: ${reason}`),
];
for (const label of labels.sort()) counts.set(label, (counts.get(label) ?? 0) + 1);
console.log(`EPSG ${tables.epsgVersion}, PROJ ${tables.projVersion}`, counts);
