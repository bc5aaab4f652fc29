import { definitionOf } from "#core/geodesy/definition.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import { lettersOf, type ReadOptions } from "./options.ts";
import { allNotes, readInput } from "./read-input.ts";
import { messageOf, printable, printNotes, type Terminal } from "./terminal.ts";

export async function inspect(
  path: string,
  options: ReadOptions & { json?: boolean },
  terminal: Terminal,
): Promise<void> {
  let result = await readInput(path, options, terminal);
  // Bounds are in the file's own grid where it has one, even if only its degrees can be placed.
  if (!options.crs && result.review.report.notes.some(({ code }) => code === "geographicColumnsUsed"))
    result = await readInput(path, options, terminal, { system: null });

  const { review } = result;
  const { settings } = review;
  const system = review.placement?.system;
  const crs = system ? { name: system.name, epsg: system.epsg, definition: definitionOf(system) } : null;
  const layers = result.layers.map(({ name, kind, table }) => ({
    name,
    kind,
    count: table.count,
    bounds: boundsOf(table),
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

  const axes = review.coordinates === "geographic" ? ["Longitude", "Latitude"] : ["East", "North"];
  const facts = [
    ["Format", settings.format],
    ["Sheet", settings.sheet],
    ["Encoding", settings.encoding],
    ["Delimiter", settings.delimiter && JSON.stringify(settings.delimiter)],
    ["Columns", settings.columns && lettersOf(settings.columns)],
    ["System", crs ? `${crs.name}${crs.epsg === null ? "" : ` (EPSG:${crs.epsg})`}` : "not known"],
    ...layers.flatMap(({ name, kind, count, bounds }) => [
      ["Layer", `${name} (${kind}: ${count})`],
      ...axes.map((axis, nth) => [axis, bounds && `${bounds[nth]} to ${bounds[nth + 2]}`]),
    ]),
    ["Skipped", String(review.report.skipped)],
  ];
  for (const [label, value] of facts) if (value) terminal.stdout.write(`${label!.padEnd(11)}${printable(value)}\n`);
  printNotes(terminal, notes);
}
