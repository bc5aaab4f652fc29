import { isPhotoName } from "#core/formats/photos/names.ts";
import { definitionOf } from "#core/geodesy/definition.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import type { Placement } from "#core/survey/layer.ts";
import { boundsOfModel, sizeOfModel } from "#core/survey/model.ts";
import { lettersOf, type ReadOptions } from "./options.ts";
import { allNotes, readInput } from "./read-input.ts";
import { messageOf, printable, printNotes, type Terminal } from "./terminal.ts";

const AXES = { geographic: ["Longitude", "Latitude"], grid: ["East", "North"] };

function crsOf(placement: Placement | null) {
  const system = placement?.system;
  return system ? { name: system.name, epsg: system.epsg, definition: definitionOf(system) } : null;
}

const crsText = (crs: ReturnType<typeof crsOf>) =>
  crs ? `${crs.name}${crs.epsg === null ? "" : ` (EPSG:${crs.epsg})`}` : "not known";

export async function inspect(
  path: string,
  options: ReadOptions & { json?: boolean },
  terminal: Terminal,
): Promise<void> {
  const photo = isPhotoName(path) ? await (await import("./inspect-photo.ts")).readPhoto(path) : undefined;
  let result = photo ?? (await readInput(path, options, terminal));
  // Bounds are in the file's own grid where it has one, even if only its degrees can be placed.
  if (!options.crs && result.review.report.notes.some(({ code }) => code === "geographicColumnsUsed"))
    result = await readInput(path, options, terminal, { system: null });

  const { review } = result;
  const { settings } = review;
  const crs = crsOf(review.placement);
  const layers = result.layers.map(({ name, kind, table, placement, model, bulk }, nth) => ({
    name,
    kind,
    count: model ? sizeOfModel(model) : (bulk?.size ?? (photo ? 1 : table.count)),
    bounds: model ? boundsOfModel(model, table) : boundsOf(table),
    ...(kind !== "features" && { crs: crsOf(placement) }),
    ...(review.report.layers &&
      kind === "features" && {
        crs: crsOf(placement),
        shapes: review.report.layers[nth]!.shapes,
        groups: [...new Set(table.looks?.list.flatMap(({ group }) => group ?? []))],
        columns: table.attributes.map((column) => ({ name: column.name, type: column.type ?? "text" })),
      }),
  }));
  const notes = allNotes(review);

  if (options.json) {
    const told = notes.map((note) => ({
      line: note.line ?? null,
      message: messageOf(note),
      level: note.level,
      code: note.code,
    }));
    const summary = { format: settings.format, crs, layers, notes: told, skipped: review.report.skipped, settings };
    terminal.stdout.write(`${JSON.stringify(summary, null, 2)}\n`);
    return;
  }

  const facts = [
    ["Format", settings.format],
    ["Sheet", settings.sheet],
    ["Encoding", settings.encoding],
    ["Delimiter", settings.delimiter && JSON.stringify(settings.delimiter)],
    ["Columns", settings.columns && lettersOf(settings.columns)],
    ["System", crsText(crs)],
    ...layers.flatMap(({ name, kind, count, bounds, shapes = {}, groups, columns, crs: own = crs }, nth) => [
      ["Layer", `${name} (${kind}: ${count})`],
      ["System", crsText(own) === crsText(crs) ? "" : crsText(own)],
      [
        "Shapes",
        Object.entries(shapes)
          .map(([shape, number]) => `${shape}: ${String(number)}`)
          .join(", "),
      ],
      ["Groups", groups?.join(", ")],
      ["Attributes", columns?.map((column) => column.name).join(", ")],
      ...AXES[result.layers[nth]!.coordinates].map((axis, at) => [
        axis,
        bounds && `${bounds[at]} to ${bounds[at + 2]}`,
      ]),
    ]),
    ["Skipped", String(review.report.skipped)],
  ];
  for (const [label, value] of facts) if (value) terminal.stdout.write(`${label!.padEnd(11)}${printable(value)}\n`);
  printNotes(terminal, notes);
}
