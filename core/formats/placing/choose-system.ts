import type { DeclaredUnit, Reading } from "#core/formats/reader.ts";
import { withUnit } from "#core/geodesy/definition.ts";
import { sameCoordinates, WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem, LengthUnit } from "#core/geodesy/system.ts";
import type { Placement } from "#core/survey/layer.ts";
import type { Note } from "#core/survey/note.ts";

export interface Choice {
  placement: Placement | null;
  notes: Note[];
}

export function unitsMeant(unit: DeclaredUnit): LengthUnit[] {
  return unit === "feet" ? ["foot", "us-foot"] : [unit];
}

/** The user's system, else the file's, else the project's: the first that is for this kind of coordinates. */
export function chooseSystem(
  reading: Reading,
  declaredSystem: CoordinateSystem | undefined,
  given: CoordinateSystem | null | undefined,
  inherited: CoordinateSystem | null | undefined,
): Choice {
  const { coordinates, declaredUnits, impliesFeet, namedSystem, mayNameSystem } = reading;
  if (given === null) return { placement: null, notes: [] };
  const fits = (system: CoordinateSystem) => (system.kind === "geographic") === (coordinates === "geographic");
  const notes: Note[] = [];

  if (given && fits(given)) {
    // Under degrees, the unit is only that of the heights.
    const unit = coordinates === "grid" ? declaredSystem?.unit : given.unit;
    if (declaredSystem && fits(declaredSystem) && !sameCoordinates(given, withUnit(declaredSystem, unit!))) {
      const params = { system: given.name, declared: declaredSystem.name };
      notes.push({ code: "declaredSystemOverridden", level: "warning", params });
    }
    return { placement: { system: given, origin: "user" }, notes };
  }
  if (given) {
    const code = coordinates === "grid" ? "systemIsNotAGrid" : "systemIsNotGeographic";
    notes.push({ code, level: "warning", params: { system: given.name } });
  }
  // The two feet differ by 2 mm in a kilometre of height, so either will do.
  const heightUnit = unitsMeant(declaredUnits?.height ?? (impliesFeet ? "feet" : "metre"))[0]!;
  const inHeightUnit = (system: CoordinateSystem) => {
    if (system.kind !== "geographic" || heightUnit === "metre") return system;
    notes.push({ code: "heightsInFeet", level: "info" });
    return withUnit(system, heightUnit);
  };
  if (declaredSystem && fits(declaredSystem))
    return { placement: { system: inHeightUnit(declaredSystem), origin: "file" }, notes };
  // One who chose a system for this file did not mean the project's.
  if (!given && inherited && fits(inherited)) return { placement: { system: inherited, origin: "project" }, notes };
  if (coordinates === "grid") return { placement: null, notes };

  notes.push({ code: namedSystem || mayNameSystem ? "wgs84Meanwhile" : "wgs84Assumed", level: "info" });
  return { placement: { system: inHeightUnit(WGS84), origin: "assumed" }, notes };
}

/** A project's or a catalogue's system says nothing about this file's heights, so their heading outranks it. */
export function withStatedHeights(choice: Choice, { heightKind: kind }: Pick<Reading, "heightKind">): Choice {
  const { placement } = choice;
  const assumed = placement?.system.height.kind;
  if (!placement || !kind || kind === assumed) return choice;
  const notes: Note[] =
    assumed === "unknown" ? choice.notes : [...choice.notes, { code: "heightKindsDiffer", level: "warning" }];
  if (placement.origin === "user" && assumed !== "unknown") return { placement, notes };
  return { placement: { ...placement, system: { ...placement.system, height: { kind, datum: null } } }, notes };
}
