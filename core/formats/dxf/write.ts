import { attributesLeftOut, Tally } from "#core/formats/export/tally.ts";
import { writeEncoded } from "#core/formats/export/text-output.ts";
import type { OutputFeature, Writer } from "#core/formats/writer.ts";
import type { Bounds } from "#core/survey/features.ts";
import { chooseEncoding } from "./write-encoding.ts";
import { frameOf, MODEL_SPACE } from "./write-frame.ts";
import { planLayers } from "./write-layers.ts";

/** Of a single-line text. */
const LONGEST_LABEL = 255;
const ENTITIES_PER_POINT = 4;

/** A round height at which the labels of evenly spread points stay clear of each other. */
function textHeightFor([west, south, east, north]: Bounds, count: number): number {
  const [width, depth] = [east - west, north - south];
  const spacing = Math.max(Math.sqrt((width * depth) / count), Math.max(width, depth) / count);
  return [10, 5, 2, 1, 0.5, 0.2].find((height) => height <= spacing / 12) ?? 0.1;
}

/** In a DXF text `%%d` is a degree sign, `\U+4E2D` a character and `^J` a line feed. */
function literalText(text: string): string {
  return text
    .replace(/\\(?=[UM]\+)/gi, "\\U+005C")
    .replace(/%{2,}/g, (run) => "%%%".repeat(run.length))
    .replaceAll("^", "^ ");
}

export const write: Writer = async (request) => {
  const plan = planLayers(request.layers);
  const characters = chooseEncoding(request);
  const bounds = request.bounds ?? [0, 0, 0, 0];
  const textHeight = textHeightFor(bounds, request.count);
  const { opening, closing, nextHandle } = frameOf({
    ...characters,
    layers: plan.table,
    bounds,
    unit: request.system?.unit ?? null,
    textHeight,
    entityCount: ENTITIES_PER_POINT * request.count,
  });
  const heightless = new Tally("exportDxfNoHeight");
  const joined = new Tally("exportControlCharacters");
  const shortened = new Tally("exportTextShortened");

  const entity = (type: string, layer: string) =>
    `0\r\n${type}\r\n5\r\n${nextHandle()}\r\n330\r\n${MODEL_SPACE}\r\n100\r\nAcDbEntity\r\n8\r\n${layer}\r\n`;
  const oneLine = (text: string) => {
    const line = text.replace(/\p{Cc}+/gu, " ");
    if (line !== text) joined.add(line);
    if (line.length <= LONGEST_LABEL) return line;
    shortened.add(line);
    return line.slice(0, LONGEST_LABEL);
  };

  function entitiesOf({ name, code, north, east, digits }: OutputFeature): string {
    const layers = plan.layersOf(code);
    if (!digits.height) heightless.add(name);
    const z = digits.height && `30\r\n${digits.height}\r\n`;
    const labelEast = (east + textHeight / 2).toFixed(3);
    // Name above, height beside and code below, to the right of the point.
    const label = (text: string, layer: string, line: number) => {
      if (!text) return "";
      const place = `10\r\n${labelEast}\r\n20\r\n${(north + (1.3 * line - 0.5) * textHeight).toFixed(3)}\r\n${z}`;
      return `${entity("TEXT", layer)}100\r\nAcDbText\r\n${place}40\r\n${textHeight}\r\n1\r\n${text}\r\n100\r\nAcDbText\r\n`;
    };
    return (
      `${entity("POINT", layers.points)}100\r\nAcDbPoint\r\n10\r\n${digits.east}\r\n20\r\n${digits.north}\r\n${z}` +
      label(literalText(oneLine(name)), layers.names, 1) +
      label(digits.height, layers.heights, 0) +
      label(literalText(oneLine(code)), layers.codes, -1)
    );
  }

  function* pieces() {
    yield opening;
    for (const layer of request.layers) for (const point of layer.features) yield entitiesOf(point);
    yield closing;
  }
  await writeEncoded(request, pieces(), characters.encoding);
  return [
    ...heightless.notes(),
    ...plan.notes,
    ...joined.notes(),
    ...shortened.notes({ limit: LONGEST_LABEL }),
    ...attributesLeftOut(request.attributeNames),
  ];
};
