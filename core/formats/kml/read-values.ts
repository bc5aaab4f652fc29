import { numberCell, numberText } from "#core/formats/vector/columns.ts";
import type { LayerDraft } from "#core/formats/vector/layer-draft.ts";
import { putOwn, putTimes } from "#core/formats/vector/values.ts";
import { childOf, childrenOf, type Element, textIn } from "#core/formats/vector/xml.ts";
import type { Geometry } from "./read-geometry.ts";

/** The fields of a `Schema` that hold numbers. */
export function numericFieldsOf(schema: Element): string[] {
  const isNumeric = ({ attributes }: Element) =>
    /^(?:xsd:)?(?:u?int|u?short|float|double)$/.test(attributes.type ?? "");
  return childrenOf(schema, "SimpleField")
    .filter(isNumeric)
    .map(({ attributes }) => attributes.name ?? "");
}

/** A value that is laid out over several lines is indented by its writer. Other blanks are the user's. */
const unindented = (text = "") => (/^\s*$/.test(text) || text.startsWith("\n") ? text.trim() : text);

export function valuesOf(draft: LayerDraft, feature: Element, numeric: Set<string>, geometry?: Geometry): string[] {
  const values: string[] = [];
  const put = (name: string, value: string, type?: "number" | "date") =>
    value && putOwn(draft, values, name, value, type);
  for (const name of ["name", "description", "address"]) put(name, textIn(feature, name));
  const span = childOf(feature, "TimeSpan");
  put("time", textIn(childOf(feature, "TimeStamp"), "when") || textIn(span, "begin"), "date");
  put("end", textIn(span, "end"), "date");

  for (const data of childOf(feature, "ExtendedData")?.children ?? []) {
    if (data.name === "Data")
      putOwn(
        draft,
        values,
        data.attributes.name ?? textIn(data, "displayName"),
        unindented(childOf(data, "value")?.text),
      );
    else if (data.name !== "SchemaData") put(data.name, data.text.trim());
    for (const {
      attributes: { name = "" },
      text,
    } of childrenOf(data, "SimpleData")) {
      if (numeric.has(name)) putOwn(draft, values, name, numberCell(text.trim()), "number");
      else putOwn(draft, values, name, unindented(text));
    }
  }
  if (!geometry) return values;
  putTimes(draft, values, geometry.times);
  for (const [name, series] of geometry.series) put(name, series.join(" "));
  put("relativeAltitude", numberText(geometry.relativeAltitude ?? NaN), "number");
  return values;
}
