import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { featureAt } from "#core/survey/feature-table.ts";

export function point(id, name, north, east, height = null, more = {}) {
  const vertices = [{ north, east, height, decimals: [3, 3, 3], join: "continue" }];
  return { id, shape: "point", name, code: "", attributes: {}, vertices, ...more };
}

export function tableOf(features, attributeNames = []) {
  const builder = new FeatureTableBuilder(attributeNames);
  for (const feature of features) builder.add(feature);
  return builder.finish();
}

export const featuresOf = (table) => Array.from({ length: table.count }, (_, row) => featureAt(table, row));
