import { writeUtf8 } from "#core/formats/export/text-output.ts";
import { attributeFields } from "#core/formats/export/unique-names.ts";
import type { Writer } from "#core/formats/writer.ts";

/** RFC 7946, a feature to a line. Numbers are written as text, since `JSON.stringify` would drop their last zeros. */
export const write: Writer = async (request) => {
  const several = request.layers.length > 1;
  const { fields, notes } = attributeFields(request.attributeNames, ["name", "code", ...(several ? ["layer"] : [])]);
  const keys = fields.map((field) => `,${JSON.stringify(field)}:`);

  function* pieces() {
    yield '{"type":"FeatureCollection","features":[';
    let separator = "\n";
    for (const layer of request.layers) {
      const layerProperty = several ? `,"layer":${JSON.stringify(layer.name)}` : "";
      for (const { name, code, digits, attributes } of layer.points) {
        const position = `${digits.east},${digits.north}${digits.height && ","}${digits.height}`;
        const extras = attributes.map((value, i) => keys[i]! + JSON.stringify(value)).join("");
        const properties = `"name":${JSON.stringify(name)},"code":${JSON.stringify(code)}${layerProperty}${extras}`;
        yield `${separator}{"type":"Feature","geometry":{"type":"Point","coordinates":[${position}]},"properties":{${properties}}}`;
        separator = ",\n";
      }
    }
    yield "\n]}\n";
  }
  await writeUtf8(request, pieces());
  return notes;
};
