import type { TFunction } from "i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { gridAt } from "#core/survey/measure-surfaces.ts";
import { writeScale } from "#core/survey/paper.ts";
import { isoOfDay } from "#core/survey/style/dates.ts";
import type { PlanSettings } from "#machines/print/print-machine.ts";
import { formatDate } from "#src/i18n/format.ts";
import { noteText } from "#src/i18n/notes.ts";
import { ALL_DAYS, type DayRange } from "#src/state/time-range.ts";
import { heightTitle, systemTitle } from "#src/ui/coordinates.ts";
import type { PlanWords } from "./plan/draw-plan.ts";
import type { Plan } from "./use-plan.ts";

export interface Subject {
  project: { name: string; synthetic: boolean };
  /** The visible ones. */
  layers: Layer[];
  filtered: Layer[];
  /** The KML files that the map has beneath its layers, and the plan has not. */
  overlays: { name: string }[];
  /** Of the time slider. */
  days: DayRange | null;
  author: string;
}

const dayText = (day: number) => (ALL_DAYS.includes(day) ? "…" : isoOfDay(day));
const distinct = (texts: string[]) => [...new Set(texts)];

/** What a reader of the plan must know about its coordinates. The panel says the same beforehand. */
export function cautionsOf(
  t: TFunction,
  { placing: { system }, reason, typedIn }: Plan,
  { layers, filtered, overlays, days, project }: Subject,
): string[] {
  const shifts = layers
    .flatMap(({ version: { placement } }) => (placement ? createTransform(placement.system, system).remarks : []))
    // Heights are printed as they are stored, and the title block names their datums.
    .filter(({ level, code }) => level === "warning" && !/height/i.test(code));
  return distinct([
    ...(reason ? [t(`print.note.${reason}`, { name: typedIn.name, zone: system.name })] : []),
    ...(layers.some(({ version }) => !version.placement)
      ? [t("print.note.unplaced", { unit: t(`units.symbol.${system.unit}`) })]
      : []),
    ...shifts.map((remark) => noteText(t, remark)),
    ...(filtered.length > 0 ? [t("print.note.filtered", { names: filtered.map(({ name }) => name).join(", ") })] : []),
    ...(overlays.length > 0 ? [t("print.note.overlays", { names: overlays.map(({ name }) => name).join(", ") })] : []),
    ...(days && days.join() !== ALL_DAYS.join()
      ? [t("print.note.dates", { from: dayText(days[0]), to: dayText(days[1]) })]
      : []),
    ...(project.synthetic ? [t("projects.synthetic")] : []),
  ]);
}

export function wordsOf(
  t: TFunction,
  language: string,
  plan: Plan,
  settings: PlanSettings,
  subject: Subject,
): PlanWords {
  const { system, centre, scale } = plan.placing;
  const { project, layers, author } = subject;
  const feet = system.unit !== "metre";
  const unit = t(`units.symbol.${system.unit}`);
  const factor = system.kind === "projected" ? gridAt(system, centre)?.scale : undefined;
  const heights = layers.flatMap(({ version: { placement } }) => {
    if (!placement) return [];
    const { height, unit: own } = placement.system;
    const datum = height.kind === "unknown" ? (height.datum ?? t("print.notStated")) : heightTitle(t, placement.system);
    return `${datum}, ${t(`units.symbol.${own}`)}`;
  });
  return {
    language,
    legend: t("map.legend"),
    axes: { north: t("units.short.north"), east: t("units.short.east") },
    crowded: t("print.note.crowded"),
    block: {
      title: settings.title.trim() || t("print.usualTitle"),
      project: [t("print.block.project"), project.name],
      system: [t("print.block.system"), `${system.name ? systemTitle(system) : t("layers.notPlaced")}, ${unit}`],
      heights: [t("print.block.heights"), distinct(heights).join("; ") || t("print.notStated")],
      scale: [t("print.field.scale"), writeScale(scale, feet)],
      paper: [t("print.field.paper"), settings.size],
      date: [t("print.block.date"), formatDate(Date.now()).slice(0, 10)],
      sheet: [t("print.field.sheet"), settings.sheet],
      drawnBy: [t("print.field.drawnBy"), settings.drawnBy.trim() || author],
    },
    bearings: {
      north: t("print.north"),
      gridNorth: t("print.gridNorth"),
      scale: writeScale(scale, feet),
      units: [{ symbol: unit, length: 1 }, ...(feet ? [] : [{ symbol: t("units.symbol.kilometre"), length: 1000 }])],
      notes: [
        t("print.note.size", { size: settings.size }),
        ...(factor ? [t("print.note.factor", { factor: factor.toFixed(6) })] : []),
        ...cautionsOf(t, plan, subject),
      ],
    },
  };
}
