import { attributesLeftOut, Tally } from "#core/formats/export/tally.ts";
import { writeEncoded } from "#core/formats/export/text-output.ts";
import type { Writer } from "#core/formats/writer.ts";

/** `name,code,east,north,height` in GBK, with no header and no quoting. */
export const write: Writer = async (request) => {
  const changed = new Tally("exportCassTextChanged");
  const heightless = new Tally("exportCassNoHeight");
  const field = (text: string) => {
    const plain = text.replace(/[,，]/g, ";").replace(/\p{Cc}+/gu, " ");
    if (plain !== text) changed.add(text);
    return plain;
  };

  function* lines() {
    for (const layer of request.layers) {
      for (const { name, code, digits } of layer.features) {
        if (!digits.height) heightless.add(name);
        yield `${field(name)},${field(code)},${digits.east},${digits.north},${digits.height}\r\n`;
      }
    }
  }
  const lost = await writeEncoded(request, lines(), "gbk");
  const inFeet = request.unit && request.unit !== "metre";
  return [
    ...(inFeet ? [{ code: "exportCassInFeet", level: "warning" } as const] : []),
    ...changed.notes(),
    ...heightless.notes(),
    ...lost,
    ...attributesLeftOut(request.attributeNames),
  ];
};
