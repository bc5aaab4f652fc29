import type { DeclaredUnit } from "#core/formats/reader.ts";

/** What a column's heading says. X and Y are kept apart from north and east, since their meaning varies by country. */
export type Meaning = "name" | "north" | "east" | "x" | "y" | "latitude" | "longitude" | "height" | "code";

/** Folded, without blanks, and the better heading first: of "Index" and "Name", the name is the second. */
const SPELLINGS: Record<Meaning, string[]> = {
  north: ["[xy]?(?:north(?:ing)?s?|nord|hochwert|北|纵|север(?:ная|ное)?)[xyn]?", "n|nnorth(?:ing)?"],
  east: ["[xy]?(?:east(?:ing)?s?|ost|rechtswert|东|横|восток|восточн(?:ая|ое))[xye]?", "e|eeast(?:ing)?"],
  x: ["(?:point)?x"],
  y: ["(?:point)?y"],
  latitude: ["b?(?:latt?itude|lat|纬度|[北南]纬|широта|шир)(?:[bynsd]|north|south|[сю]ш)?", "b|φ"],
  longitude: ["l?(?:longt?itude|long?|lng|经度|[东西]经|долгота|долг)(?:[lxewd]|east|west|[вз]д)?", "l|λ"],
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

const UNITS: [DeclaredUnit, RegExp][] = [
  ["us-foot", words("us[ -]?(?:survey[ -]?)?(?:ft|feet|foot)|(?:ft|feet|foot)[ -]?us|sft|survey (?:feet|foot|ft)")],
  ["foot", words("i[ -]?ft|(?:intl?|international)\\.?[ -]?(?:ft|feet|foot)")],
  ["feet", words("ft|feet|foot|фут\\p{L}*|英尺")],
  ["metre", words("m|met(?:er|re)s?|м|метр\\p{L}*|米")],
];
const PACKED = /d{1,3}\.m{2}s{2,}|г{1,3}\.ммс{2,}|度\.?分秒/u;
const FILLER = words(
  "coord(?:inates?)?|local|grid|global|position|design|measured|navd ?88|ahd|odn|msl|egm ?\\d+|in|wgs[ -]?84|cgcs ?2000|decimal|deg(?:rees)?|dd|dms|коорд(?:инат[аы])?|град(?:усы)?",
);
const HAN_FILLER = /坐标|本地|当地|平面|设计|实测|大地(?=[纬经])/g;
/** Typed on a Russian keyboard, these pass for Latin letters. */
const LOOKALIKES: Record<string, string> = { х: "x", у: "y", н: "h", в: "b", е: "e" };

function words(pattern: string): RegExp {
  return new RegExp(`(?<!\\p{L})(?:${pattern})(?!\\p{L})`, "gu");
}

export interface Heading {
  /** Lower is better. */
  ranks: Partial<Record<Meaning, number>>;
  unit?: DeclaredUnit;
  /** It says that its angles are dd.mmss. */
  packed: boolean;
  /** Those who head a latitude B, or in Chinese, commonly write dd.mmss without saying so. */
  oftenPacked: boolean;
}

export function readHeading(text: string): Heading {
  const folded = text.slice(0, 100).normalize("NFKC").toLowerCase().replaceAll("_", " ");
  const unit = UNITS.find(([, spelling]) => folded.search(spelling) >= 0)?.[0];
  const bare = UNITS.reduce((rest, [, spelling]) => rest.replace(spelling, " "), folded.replace(PACKED, " "))
    .replace(FILLER, " ")
    .replace(HAN_FILLER, "");

  // Brackets may hold the meaning, as in "X (north)", or only a remark, as in "Height (NAVD88)".
  const ranks = [bare, bare.replace(/[([【].*/su, "")].map(ranksOf).find((found) => Object.keys(found).length > 0);
  const oftenPacked = ranks?.latitude === 1 || (ranks?.latitude === 0 && folded.includes("纬"));
  return { ranks: ranks ?? {}, unit, packed: PACKED.test(folded), oftenPacked };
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

/** The columns whose heading has this meaning, best first. */
export function columnsMeaning(headings: Heading[], meaning: Meaning): number[] {
  return [...headings.keys()]
    .filter((column) => headings[column]!.ranks[meaning] !== undefined)
    .toSorted((a, b) => headings[a]!.ranks[meaning]! - headings[b]!.ranks[meaning]!);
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
