import type { Definition } from "./catalogue-match.ts";
import { checkShiftValues } from "./helmert.ts";
import { numberOf, projectionOfTerms, take, type Terms } from "./proj-string.ts";
import { badParameter } from "./projection.ts";
import { Refusal } from "./refusal.ts";
import { LENGTH_UNITS, type LengthUnit } from "./system.ts";
import { PROJ_UNITS, unitOfLength } from "./units.ts";

/** The datums that `+datum` knows: the catalogue's name, and the ellipsoid. */
const DATUMS = new Map([
  ["wgs84", ["WGS 84", "WGS84"]],
  ["nad83", ["NAD83", "GRS80"]],
  ["nad27", ["NAD27", "clrk66"]],
  ["ggrs87", ["GGRS87", "GRS80"]],
  ["potsdam", ["DHDN", "bessel"]],
  ["carthage", ["Carthage", "clrk80ign"]],
  ["hermannskogel", ["MGI", "bessel"]],
  ["ire65", ["TM65", "mod_airy"]],
  ["nzgd49", ["NZGD49", "intl"]],
  ["osgb36", ["OSGB36", "airy"]],
]);

function takeUnit(terms: Terms, byName: string, byFactor: string): LengthUnit | undefined {
  const [name, factor] = [take(terms, byName), take(terms, byFactor)];
  const named = LENGTH_UNITS.find((unit) => PROJ_UNITS[unit] === name);
  if (name !== undefined && !named) throw new Refusal("systemUnsupportedUnit", { unit: name });
  if (factor === undefined) return named;
  const [numerator = "", denominator = "1"] = factor.split("/", 2);
  const unit = unitOfLength(numberOf(byFactor, numerator) / numberOf(byFactor, denominator));
  if (!unit) throw new Refusal("systemUnsupportedUnit", { unit: `${factor} m` });
  if (named && named !== unit) throw badParameter(byFactor, factor);
  return unit;
}

/** Reads a whole PROJ string: its projection, unit and datum. */
export function definitionOfTerms(terms: Terms): Definition {
  for (const inert of ["no_defs", "wktext", "type", "title"]) terms.delete(inert);
  const grids = take(terms, "nadgrids");
  const missingGrid = grids === "@null" ? take(terms, "geoidgrids") : (grids ?? take(terms, "geoidgrids"));
  if (missingGrid !== undefined) throw new Refusal("systemNeedsGrid", { grid: missingGrid.slice(0, 100) });

  const datum = take(terms, "datum");
  const [datumName, ellipsoid] = DATUMS.get(datum?.toLowerCase() ?? "") ?? [];
  if (datum !== undefined && !datumName) throw badParameter("datum", datum);
  if (ellipsoid && !terms.has("ellps")) terms.set("ellps", ellipsoid);

  const shift = take(terms, "towgs84")?.split(",");
  const gridUnit = takeUnit(terms, "units", "to_meter");
  const heightUnit = takeUnit(terms, "vunits", "vto_meter");
  const projection = projectionOfTerms(terms);
  const unit = (projection.method === "longlat" ? heightUnit : gridUnit) ?? "metre";
  if ((heightUnit ?? unit) !== unit) throw new Refusal("systemMixedUnits");
  return {
    name: null,
    code: null,
    projection,
    unit,
    datumNames: datumName ? [datumName] : [],
    shift: shift ? checkShiftValues(shift.map((value) => numberOf("towgs84", value))) : null,
    unshifted: grids === "@null",
  };
}
