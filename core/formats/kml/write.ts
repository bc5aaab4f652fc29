import { Tally } from "#core/formats/export/tally.ts";
import { writeUtf8 } from "#core/formats/export/text-output.ts";
import { attributeFields } from "#core/formats/export/unique-names.ts";
import { escapeXml, NOT_XML, XML_DECLARATION } from "#core/formats/export/xml-text.ts";
import type { Writer } from "#core/formats/writer.ts";

/** KML has colours as aabbggrr. */
function styleOf(colour: string | undefined, id: string): string {
  const [, red, green, blue] = /^#([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(colour ?? "") ?? [];
  const icon = red ? `<IconStyle><color>ff${blue}${green}${red}</color></IconStyle>` : "";
  return `<Style id="${id}">${icon}</Style>\n`;
}

/** A folder for each layer. Points keep their heights but stay clamped, since a viewer's terrain would bury them. */
export const write: Writer = async (request) => {
  const replaced = new Tally("exportControlCharacters");
  const text = (value: string) => {
    const legal = value.replace(NOT_XML, "\ufffd");
    if (legal !== value) replaced.add(legal);
    return escapeXml(legal);
  };
  const { fields, notes } = attributeFields(request.attributeNames, ["name", "code"]);
  const openings = ["code", ...fields].map((field) => `<Data name="${text(field)}"><value>`);

  function* pieces() {
    yield `${XML_DECLARATION}<kml xmlns="http://www.opengis.net/kml/2.2"><Document>\n`;
    yield* request.layers.map(({ colour }, i) => styleOf(colour, `layer${i}`));
    for (const [i, layer] of request.layers.entries()) {
      yield `<Folder><name>${text(layer.name)}</name>\n`;
      for (const { name, code, digits, attributes } of layer.features) {
        const data = [code, ...attributes].map((value, at) => `${openings[at]}${text(value)}</value></Data>`).join("");
        const position = `${digits.east},${digits.north}${digits.height && ","}${digits.height}`;
        yield `<Placemark><name>${text(name)}</name><styleUrl>#layer${i}</styleUrl><ExtendedData>${data}</ExtendedData>`;
        yield `<Point><coordinates>${position}</coordinates></Point></Placemark>\n`;
      }
      yield "</Folder>\n";
    }
    yield "</Document></kml>\n";
  }
  await writeUtf8(request, pieces());
  return [...notes, ...replaced.notes()];
};
