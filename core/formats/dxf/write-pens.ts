import { fillOf } from "#core/formats/export/look-fields.ts";
import type { OutputLayer } from "#core/formats/writer.ts";
import type { Look } from "#core/survey/look.ts";
import { type CadColour, cadColour } from "./write-colours.ts";
import { colourGroups, type Groups, lines, tidy } from "./write-groups.ts";

/** The only weights that DXF has, in hundredths of a millimetre. */
const WEIGHTS = [0, 5, 9, 13, 15, 18, 20, 25, 30, 35, 40, 50, 53, 60, 70, 80, 90, 100, 106, 120, 140, 158, 200, 211];
/** In millimetres on paper: a shorter pattern plots as a solid line, and a longer one as a broken line. */
const [SHORTEST_PATTERN, LONGEST_PATTERN] = [2, 30];
const MOST_DASHES = 12;
const TRANSPARENCY = 0x02000000;

export interface LineType {
  name: string;
  /** Gaps are negative. */
  pattern: number[];
}

/** Turns looks into the groups by which an entity differs from its layer. `millimetre` is one on a chosen plot. */
export function createPens(layers: OutputLayer[], millimetre: number | null) {
  const colours = new Map<string, CadColour>();
  const colourNamed = (colour: string) => colours.get(colour) ?? colours.set(colour, cadColour(colour)).get(colour)!;
  const lineTypes = new Map<string, LineType>();

  function lineTypeOf({ dashes = [] }: Look): string | undefined {
    const even = (dashes.length % 2 === 0 ? dashes : [...dashes, ...dashes]).slice(0, MOST_DASHES);
    const period = even.reduce((sum, length) => sum + length, 0);
    if (!(period > 0)) return undefined;
    const wanted =
      millimetre && Math.min(Math.max(period, SHORTEST_PATTERN * millimetre), LONGEST_PATTERN * millimetre);
    const pattern = even.map((length, i) => tidy((i % 2 === 0 ? length : -length) * (wanted ? wanted / period : 1)));
    const key = pattern.join();
    if (!lineTypes.has(key)) lineTypes.set(key, { name: `CS_DASHES_${lineTypes.size + 1}`, pattern });
    return lineTypes.get(key)!.name;
  }

  function ownColour(colour: string | undefined, layerColour: CadColour): Groups {
    const own = colour ? colourNamed(colour) : layerColour;
    return own.index === layerColour.index && own.rgb === layerColour.rgb ? [] : colourGroups(own);
  }

  const looks = layers.flatMap(({ table }) =>
    [...new Set(table.looks?.indexes)].map((index) => table.looks!.list[index]!),
  );
  const lineTypeNames = new Map(looks.map((look) => [look, lineTypeOf(look)]));
  const isPlain = ({ colour, fill }: Look) =>
    [colour, fill].every((each) => !each || colourNamed(each).rgb === undefined) && !/^#.{6}(?!ff)../i.test(fill ?? "");
  return {
    lineTypes: [...lineTypes.values()],
    /** R2000 has neither. */
    needsTrueColourOrTransparency: !looks.every(isPlain),

    colour: (look: Look, layerColour: CadColour): string => lines(ownColour(look.colour, layerColour)),

    line(look: Look, layerColour: CadColour): string {
      const lineType = lineTypeNames.get(look);
      const miss = (weight: number) => Math.abs(weight - 100 * look.weight!);
      const weight = look.weight && WEIGHTS.reduce((best, each) => (miss(each) < miss(best) ? each : best));
      return lines([
        ...(lineType ? [6, lineType] : []),
        ...ownColour(look.colour, layerColour),
        ...(weight ? [370, weight] : []),
      ]);
    },

    /** Null for an area that is not filled. */
    fill(look: Look, layerColour: CadColour): string | null {
      const opacity = fillOf(look)?.opacity;
      if (!opacity) return null;
      const seeThrough = opacity < 1 ? [440, TRANSPARENCY | Math.round(255 * opacity)] : [];
      return lines([...ownColour(look.fill === "solid" ? look.colour : look.fill, layerColour), ...seeThrough]);
    },
  };
}
