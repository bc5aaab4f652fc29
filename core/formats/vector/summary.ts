import type { ImportedLayer } from "#core/formats/import-request.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { LayerSummary } from "#core/survey/import-review.ts";
import { sizeOfModel } from "#core/survey/model.ts";
import { textAt } from "#core/survey/text-column.ts";

const [EXAMPLES, EXAMPLE_LENGTH, ROWS_LOOKED_AT] = [4, 30, 200];

/** Texts that are not ASCII come first, since only they show a wrong encoding. */
function examplesOf({ count, names, codes, attributes, looks }: FeatureTable): string[] {
  const textsOf = (column: FeatureTable["names"]) =>
    Array.from({ length: Math.min(count, ROWS_LOOKED_AT) }, (_, row) => textAt(column, row));
  const others = [
    ...(looks?.list.map(({ group = "" }) => group) ?? []),
    ...attributes.flatMap(({ values, type }) => (type ? [] : textsOf(values))),
  ];
  const foreign = [...textsOf(names), ...textsOf(codes), ...others].filter(
    (text) => text.length <= 4 * EXAMPLE_LENGTH && /\P{ASCII}/u.test(text),
  );
  const shortened = (text: string) => (text.length > EXAMPLE_LENGTH ? `${text.slice(0, EXAMPLE_LENGTH)}…` : text);
  return [...new Set([...foreign, ...textsOf(names)])].filter(Boolean).slice(0, EXAMPLES).map(shortened);
}

export function summaryOf({ name, table, placement, model, bulk }: ImportedLayer): LayerSummary {
  const system = placement?.system.name ?? null;
  if (model ?? bulk)
    return {
      name,
      shapes: {},
      groups: 0,
      columns: [],
      examples: [],
      system,
      model: model ? { kind: model.kind, size: sizeOfModel(model) } : { kind: bulk!.kind, size: bulk!.size },
    };
  const counts = SHAPES.map(() => 0);
  for (const shape of table.shapes) counts[shape]!++;
  return {
    name,
    shapes: Object.fromEntries(SHAPES.flatMap((shape, at) => (counts[at] ? [[shape, counts[at]]] : []))),
    groups: new Set(table.looks?.list.flatMap(({ group }) => group ?? [])).size,
    columns: table.attributes.map((column) => column.name),
    examples: examplesOf(table),
    system,
  };
}
