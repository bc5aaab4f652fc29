import type { LengthUnit } from "#core/geodesy/system.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { SymbolName } from "#core/survey/symbols.ts";
import type { DxfEncoding } from "./write-encoding.ts";
import { colourGroups, type Groups, lines, tidy } from "./write-groups.ts";
import type { LayerPlan } from "./write-layers.ts";
import type { LineType } from "./write-pens.ts";
import { blockNameOf, symbolEntities } from "./write-symbols.ts";

export interface Drawing extends DxfEncoding {
  layers: LayerPlan["table"];
  lineTypes: LineType[];
  symbols: SymbolName[];
  /** Blocks mark the points, which themselves show as dots. Else they show as crosses. */
  withBlocks: boolean;
  bounds: Bounds;
  unit: LengthUnit | null;
  textHeight: number;
  /** At least as many as will be written. */
  entityCount: number;
}

interface Block {
  handle: string;
  name: string;
  entities: [type: string, body: string][];
}

/** Handles below `FIRST_HANDLE`, for the objects that others point to. */
export const MODEL_SPACE = "1A";
const PAPER_SPACE = "1B";
const ROOT_DICTIONARY = "1C";
const GROUP_DICTIONARY = "1D";
const PLOT_STYLES = "1E";
const NORMAL_PLOT_STYLE = "1F";
const FIRST_HANDLE = 0x20;

const INSERTION_UNITS: Record<LengthUnit, number> = { metre: 6, foot: 2, "us-foot": 21 };
const SPACES: Block[] = [
  { handle: MODEL_SPACE, name: "*Model_Space", entities: [] },
  { handle: PAPER_SPACE, name: "*Paper_Space", entities: [] },
];
const BY_BLOCK = 0;

const section = (name: string, groups: Groups) => lines([0, "SECTION", 2, name, ...groups, 0, "ENDSEC"]);

function header({ bounds, unit, textHeight, release, codePage, withBlocks }: Drawing, handleSeed: string): string {
  const [west, south, east, north] = bounds;
  const variables: Record<string, Groups> = {
    ACADVER: [1, release],
    DWGCODEPAGE: [3, codePage],
    EXTMIN: [10, west, 20, south, 30, 0],
    EXTMAX: [10, east, 20, north, 30, 0],
    INSUNITS: [70, unit ? INSERTION_UNITS[unit] : 0],
    MEASUREMENT: [70, unit === "foot" || unit === "us-foot" ? 0 : 1],
    PDMODE: [70, withBlocks ? 0 : 3],
    FILLMODE: [70, 1],
    LTSCALE: [40, 1],
    PDSIZE: [40, tidy(textHeight / 2)],
    HANDSEED: [5, handleSeed],
  };
  return section(
    "HEADER",
    Object.entries(variables).flatMap(([name, groups]) => [9, `$${name}`, ...groups]),
  );
}

function tables(drawing: Drawing, blockList: Block[], next: () => string): string {
  const {
    layers,
    bounds: [west, south, east, north],
    textHeight,
    font,
  } = drawing;
  type Entry = { name: string; groups?: Groups; handle?: string };
  const table = (type: string, subclass: string, entries: Entry[], head: Groups = []): Groups => {
    const owner = next();
    const classes = [100, "AcDbSymbolTableRecord", 100, `AcDb${subclass}TableRecord`];
    const records = entries.flatMap(({ name, groups = [], handle = next() }) => {
      const identity = [0, type, type === "DIMSTYLE" ? 105 : 5, handle, 330, owner];
      return [...identity, ...classes, 2, name, 70, 0, ...groups];
    });
    const opening = [0, "TABLE", 2, type, 5, owner, 330, 0, 100, "AcDbSymbolTable", 70, entries.length, ...head];
    return [...opening, ...records, 0, "ENDTAB"];
  };
  const viewHeight = 1.1 * Math.max(north - south, (east - west) / 1.5) + 20 * textHeight;
  const view = [10, 0, 20, 0, 11, 1, 21, 1, 12, (west + east) / 2, 22, (south + north) / 2, 40, viewHeight, 41, 1.5];
  const solid = ["ByBlock", "ByLayer", "Continuous"].map((name): LineType => ({ name, pattern: [] }));
  const lineTypes = [...solid, ...drawing.lineTypes].map(({ name, pattern }) => {
    const period = tidy(pattern.reduce((sum, length) => sum + Math.abs(length), 0));
    return {
      name,
      groups: [3, "", 72, 65, 73, pattern.length, 40, period, ...pattern.flatMap((length) => [49, length, 74, 0])],
    };
  });
  const layerEntries = layers.map(({ name, colour, off, unplotted }) => ({
    name,
    groups: [
      ...colourGroups(colour, off ? -1 : 1),
      6,
      "Continuous",
      ...(unplotted || /^defpoints$/i.test(name) ? [290, 0] : []),
      370,
      -3,
      390,
      NORMAL_PLOT_STYLE,
    ],
  }));
  return section("TABLES", [
    ...table("VPORT", "Viewport", [{ name: "*Active", groups: view }]),
    ...table("LTYPE", "Linetype", lineTypes),
    ...table("LAYER", "Layer", layerEntries),
    ...table("STYLE", "TextStyle", [{ name: "Standard", groups: [40, 0, 41, 1, 50, 0, 71, 0, 42, 1, 3, font, 4, ""] }]),
    ...table("VIEW", "View", []),
    ...table("UCS", "UCS", []),
    ...table("APPID", "RegApp", [{ name: "ACAD" }]),
    ...table("DIMSTYLE", "DimStyle", [{ name: "Standard" }], [100, "AcDbDimStyleTable"]),
    ...table("BLOCK_RECORD", "Block", blockList),
  ]);
}

function blocks(blockList: Block[], next: () => string): string {
  const texts = blockList.map(({ handle, name, entities }) => {
    const entity = (type: string) => lines([0, type, 5, next(), 330, handle, 100, "AcDbEntity", 8, "0"]);
    const begin = entity("BLOCK") + lines([100, "AcDbBlockBegin", 2, name, 70, 0, 10, 0, 20, 0, 30, 0, 3, name, 1, ""]);
    const content = entities.map(([type, body]) => entity(type) + lines([62, BY_BLOCK]) + body);
    return begin + content.join("") + entity("ENDBLK") + lines([100, "AcDbBlockEnd"]);
  });
  return lines([0, "SECTION", 2, "BLOCKS"]) + texts.join("") + lines([0, "ENDSEC"]);
}

function objects(): string {
  const dictionary = (type: string, handle: string, owner: string) => [
    0,
    type,
    5,
    handle,
    330,
    owner,
    100,
    "AcDbDictionary",
  ];
  const rootEntries = [3, "ACAD_GROUP", 350, GROUP_DICTIONARY, 3, "ACAD_PLOTSTYLENAME", 350, PLOT_STYLES];
  const plotStyleEntries = [
    3,
    "Normal",
    350,
    NORMAL_PLOT_STYLE,
    100,
    "AcDbDictionaryWithDefault",
    340,
    NORMAL_PLOT_STYLE,
  ];
  const plotStyle = [0, "ACDBPLACEHOLDER", 5, NORMAL_PLOT_STYLE, 330, PLOT_STYLES];
  return section("OBJECTS", [
    ...dictionary("DICTIONARY", ROOT_DICTIONARY, "0"),
    ...rootEntries,
    ...dictionary("DICTIONARY", GROUP_DICTIONARY, ROOT_DICTIONARY),
    ...dictionary("ACDBDICTIONARYWDFLT", PLOT_STYLES, ROOT_DICTIONARY),
    ...plotStyleEntries,
    ...plotStyle,
  ]);
}

/** All of a drawing that goes before and after its entities, and the source of their handles. */
export function frameOf(drawing: Drawing): { opening: string; closing: string; nextHandle: () => string } {
  let free = FIRST_HANDLE;
  const spell = (handle: number) => handle.toString(16).toUpperCase();
  const nextHandle = () => spell(free++);
  const symbols = drawing.symbols.map((symbol) => ({
    handle: nextHandle(),
    name: blockNameOf(symbol),
    entities: symbolEntities(symbol),
  }));
  const blockList = [...SPACES, ...symbols];
  const definitions = section("CLASSES", []) + tables(drawing, blockList, nextHandle) + blocks(blockList, nextHandle);
  return {
    opening: header(drawing, spell(free + drawing.entityCount)) + definitions + lines([0, "SECTION", 2, "ENTITIES"]),
    closing: lines([0, "ENDSEC"]) + objects() + lines([0, "EOF"]),
    nextHandle,
  };
}
