import { useTranslation } from "react-i18next";
import type { FeatureTable } from "#core/survey/features.ts";
import { attributeKey, type ColumnKey } from "#core/survey/query.ts";
import { shapeCountsOf } from "#core/survey/shapes/counts.ts";

/** The columns that a layer can be labelled or coloured by, with their titles. */
export function useStyleColumns(table: FeatureTable | undefined): [key: ColumnKey, title: string][] {
  const { t } = useTranslation();
  const { line = 0, arc = 0, area = 0 } = table ? shapeCountsOf(table) : {};
  const derived = [
    table?.looks?.list.some(({ group }) => group) && "group",
    line + arc + area > 0 && "length",
    area > 0 && "area",
  ].filter((key) => typeof key === "string");
  return [
    ...["name", "code", "height"].map((key): [ColumnKey, string] => [key, t(`import.role.${key}`)]),
    ...derived.map((key): [ColumnKey, string] => [key, t(`projectMap.column.${key}`)]),
    ...(table?.attributes ?? []).map(({ name }): [ColumnKey, string] => [attributeKey(name), name]),
  ];
}
