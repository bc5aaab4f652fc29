import type { TFunction } from "i18next";
import type { LayerVersion } from "#core/contract/schemas/layers.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { COMPUTED, type FeatureTable } from "#core/survey/features.ts";
import type { ColumnKey } from "#core/survey/query.ts";
import { vertexFor } from "#core/survey/table/cells.ts";
import { textAt } from "#core/survey/text-column.ts";
import { AXES, axisTitle, placesOf, rulerOfLayer } from "./coordinates.ts";

export interface PointColumn {
  key: ColumnKey;
  title: string;
  numeric: boolean;
  text: (row: number) => string;
}

/** A layer's columns as the table and the inspector show them. Coordinates keep the digits that the file had. */
export function pointColumns(t: TFunction, version: LayerVersion, table: FeatureTable) {
  const ruler = rulerOfLayer(version);
  const textColumn = (key: ColumnKey, title: string, values: FeatureTable["names"]): PointColumn => ({
    key,
    title,
    numeric: false,
    text: (row) => textAt(values, row),
  });
  const coordinates = AXES.map((axis, i): PointColumn => ({
    key: axis,
    title: axisTitle(t, ruler, axis),
    numeric: true,
    text(row) {
      const vertex = vertexFor(table, row, axis);
      if (vertex < 0) return "";
      const written = table.decimals[vertex * 3 + i]!;
      const places = placesOf(ruler, axis);
      // Padded, so that decimal points line up; never rounded.
      return writtenDigits(table[axis][vertex]!, written === COMPUTED ? COMPUTED : Math.max(written, places), places);
    },
  }));
  const name = textColumn("name", t("import.role.name"), table.names);
  const code = textColumn("code", t("import.role.code"), table.codes);
  const attributes = table.attributes.map((each) => textColumn(`attribute:${each.name}`, each.name, each.values));
  return { name, coordinates, code, attributes, all: [name, ...coordinates, code, ...attributes] };
}
