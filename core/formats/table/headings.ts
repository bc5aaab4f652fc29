import { ABOVE_SEA, ELLIPSOIDAL, OTHER_QUANTITY, type Qualifiers, takeQualifiers } from "./qualifiers.ts";

/** What a column's heading says. X and Y are kept apart from north and east, since their meaning varies by country. */
export type Meaning = "name" | "north" | "east" | "x" | "y" | "latitude" | "longitude" | "height" | "code";

/** Folded, without blanks, and the better heading first: of "Index" and "Name", the name is the second. */
const SPELLINGS: Record<Meaning, string[]> = {
  north: ["[xy]?(?:north(?:ing)?s?|nord|hochwert|北|纵|север(?:ная|ное)?)[xyn]?", "n|nnorth(?:ing)?"],
  east: ["[xy]?(?:east(?:ing)?s?|ost|rechtswert|东|横|восток|восточн(?:ая|ое))[xye]?", "e|eeast(?:ing)?"],
  x: ["(?:point)?x"],
  y: ["(?:point)?y"],
  latitude: ["[by]?(?:latt?itude|lat|纬度|[北南]纬|широта|шир)(?:[bynsd]|north|south|[сю]ш)?", "b|φ"],
  longitude: ["[lx]?(?:longt?itude|long?|lng|经度|[东西]经|долгота|долг)(?:[lxewd]|east|west|[вз]д)?", "l|λ"],
  height: [
    "(?:[hz]|point|ground|абс\\p{L}*?|высотная)?(?:elevation|elev|отметка|отм|(?:ortho(?:metric)?|normal)(?:height|h)?)(?:[hz]|земли)?|[hz]?(?:地面|水准|85)?(?:高程|标高|正常高|正高|海拔)[hz]?",
    "(?:[hz]|point|reduced)?(?:height|ht|hgt|altitude|alt|level|rl|el|höhe|高度|高|высота)[hz]?|(?:point)?z",
    "h",
    "ell(?:ips(?:oid(?:al)?|e)?)?(?:height|ht|h)|hae|(?:大地高|椭球高)h?|эллипсоидальнаявысота|высотаэлл\\p{L}*",
  ],
  name: [
    "(?:point|pt)?name|点名称?|名称|(?:имя|название|наименование)(?:точки|пункта)?",
    "(?:point|pt|pnt)(?:id|no|nr|num|number)?|p|punkt|点号?|测点(?:号|名|编号)?|点编号|точка|пункт|(?:номер|no|n)(?:точки|пункта)",
    "id|station|stn|label|filename|编号|номер",
    "no|nr|num|number|#|n|index|序号|(?:no|n)пп",
  ],
  code: [
    "(?:feature|point|field)?code|(?:地物|点)?(?:编码|代码)|код(?:точки)?",
    "(?:raw|point|full)?(?:description|desc)|d|描述|описание",
  ],
};

const MATCHERS = Object.entries(SPELLINGS).map(
  ([meaning, ranks]) => [meaning as Meaning, ranks.map((spelling) => new RegExp(`^(?:${spelling})$`, "u"))] as const,
);

const ELLIPSOIDAL_RANK = SPELLINGS.height.length - 1;
/** Typed on a Russian keyboard, these pass for Latin letters. */
const LOOKALIKES: Record<string, string> = { х: "x", у: "y", н: "h", в: "b", е: "e" };

export interface Heading extends Qualifiers {
  /** Lower is better. */
  ranks: Partial<Record<Meaning, number>>;
  /** Without its qualifiers and punctuation. */
  words: string;
  /** What a height is counted from, where the heading says. */
  reference?: "ellipsoid" | "sea";
  /** It is a coordinate's or a height's, and says something more that is not understood. */
  unknown: boolean;
  /** It heads a depth, an antenna height, an error or the like. */
  otherQuantity: boolean;
  /** Those who head a latitude B, or in Chinese, commonly write dd.mmss without saying so. */
  oftenPacked: boolean;
}

export function readHeading(text: string): Heading {
  const folded = text.slice(0, 100).normalize("NFKC").toLowerCase().replaceAll("_", " ");
  const { rest, ...qualifiers } = takeQualifiers(folded);
  const asHeight = meaningOf(rest.replace(ELLIPSOIDAL, " ").replace(ABOVE_SEA, " "));
  const { ranks, unknown } = "height" in asHeight.ranks ? asHeight : meaningOf(rest);
  const words = rest.replaceAll(/[^\p{L}\d]+/gu, " ").trim();
  if (rest.search(OTHER_QUANTITY) >= 0 && !("name" in ranks && !isPosition(ranks)) && !("code" in ranks))
    return { ...qualifiers, ranks: {}, words, unknown: false, otherQuantity: true, oftenPacked: false };

  let reference: Heading["reference"];
  if (ranks.height !== undefined) {
    // A plain height "in WGS 84" is above its ellipsoid.
    const byDatum = qualifiers.system !== undefined && ranks.height > 0;
    if (rest.search(ELLIPSOIDAL) >= 0 || ranks.height === ELLIPSOIDAL_RANK) reference = "ellipsoid";
    else if (rest.search(ABOVE_SEA) >= 0) reference = "sea";
    else if (byDatum) reference = "ellipsoid";
    if (reference) ranks.height = reference === "sea" ? 0 : ELLIPSOIDAL_RANK;
  }
  const oftenPacked = ranks.latitude === 1 || (ranks.latitude === 0 && folded.includes("纬"));
  return { ...qualifiers, ranks, words, reference, unknown, otherQuantity: false, oftenPacked };
}

function isPosition(ranks: Heading["ranks"]): boolean {
  return Object.keys(ranks).some((meaning) => meaning !== "name" && meaning !== "code");
}

/** Brackets may hold the meaning, as in "X (north)", say it again, as in "高程 (Elevation)", or change it. */
function meaningOf(text: string): Pick<Heading, "ranks" | "unknown"> {
  const whole = ranksOf(text);
  if (Object.keys(whole).length > 0) return { ranks: whole, unknown: false };
  const [lead = "", ...remarks] = text.split(/[([【,]/u);
  const ranks = ranksOf(lead);
  if (Object.keys(ranks).length === 0)
    return { ranks, unknown: text.split(/[^\p{L}]+/u).some((word) => isPosition(ranksOf(word))) };
  const restates = (remark: string) =>
    !/[\p{L}\d]/u.test(remark) ||
    Object.keys(ranksOf(remark)).some((meaning) => meaning in ranks || meaning === "x" || meaning === "y");
  return { ranks, unknown: isPosition(ranks) && !remarks.every(restates) };
}

function ranksOf(text: string): Heading["ranks"] {
  const letters = text.trim() === "#" ? "#" : text.replaceAll(/[^\p{L}\d]/gu, "");
  const key = LOOKALIKES[letters] ?? letters;
  const found = MATCHERS.map(([meaning, ranks]) => [meaning, ranks.findIndex((rank) => rank.test(key))] as const);
  return Object.fromEntries(found.filter(([, rank]) => rank >= 0));
}

export function isKnownHeading(text: string): boolean {
  return Object.keys(readHeading(text).ranks).length > 0;
}

/** The columns whose heading has this meaning, best first. Planned, displaced and unexplained values come last. */
export function columnsMeaning(headings: Heading[], meaning: Meaning): number[] {
  const order = (column: number) => {
    const { ranks, unknown, design, system } = headings[column]!;
    return ranks[meaning]! + (unknown ? 10 : 0) + (design || system?.code === "obfuscated" ? 20 : 0);
  };
  return [...headings.keys()]
    .filter((column) => headings[column]!.ranks[meaning] !== undefined)
    .toSorted((a, b) => order(a) - order(b));
}

const PAIRS = [
  ["north", "east"],
  ["x", "y"],
  ["latitude", "longitude"],
] as const;

export interface NamedPair {
  by: (typeof PAIRS)[number][0];
  /** In the order of the meanings: north, X or latitude first. */
  columns: [number, number];
}

/** Whether a second pair is headed just as well: a table in two halves, or design beside measured. */
export function hasRival(headings: Heading[], { by, columns }: NamedPair, isFilled: (column: number) => boolean) {
  return PAIRS.find(([first]) => first === by)!.every((meaning, nth) => {
    const rank = headings[columns[nth]!]!.ranks[meaning];
    return headings.filter(({ ranks }, column) => ranks[meaning] === rank && isFilled(column)).length > 1;
  });
}

/** The pairs of coordinates that a header names. A lone "N" or "L" is no coordinate. */
export function namedPairs(headings: Heading[]): NamedPair[] {
  return PAIRS.flatMap(([by, partner]) => {
    const [first] = columnsMeaning(headings, by);
    const [second] = columnsMeaning(headings, partner);
    return first === undefined || second === undefined ? [] : [{ by, columns: [first, second] }];
  });
}
