import type { TableName } from "#core/survey/road/road.ts";

export type ImportableTable = Exclude<TableName, "templates">;

const START = "(?:start|begin|from|起点|起始|开始|начал\\p{L}*|нач)";
const END = "(?:end|to|终点|终止|止点|结束|коне?ц\\p{L}*|конеч\\p{L}*|кон)";
const either = (side: string, what: string) => `${side}(?:${what})|(?:${what})(?:в|at)?${side}`;
const atStart = (what: string) => `${what}|${either(START, what)}`;

const NORTH = "[xy]?(?:north(?:ing)?|n|北|纵|север\\p{L}*)[xyn]?";
const EAST = "[xy]?(?:east(?:ing)?|e|东|横|вост\\p{L}*)[xye]?";
const STATION =
  "sta(?:tion)?|chainage|ch|桩号|里程(?:桩号)?|пк|пикет(?:аж)?|пикетноеположение|положение(?:вершиныугла|ву)?";
const RADIUS = "(?:curve|圆曲线|竖曲线|曲线)?(?:radius|rad|半径|радиус(?:кривой)?)r?|rc?";
const SPIRAL =
  "(?:spiral|transition|clothoid)(?:curve)?(?:length)?(?:ls)?|l[sh0]|缓和?曲?线?长?度?(?:l[sh]?)?|(?:длина)?переходн\\p{L}*(?:крив\\p{L}*)?l?";
const TANGENT = "tangent(?:length)?t?|t|切线长?度?t?|тангенсы?[tт]?|т";
const SPIRAL_TYPE =
  "(?:spiral|transition)(?:curve)?(?:type|kind)|spitype|缓和?曲线(?:类型|线[形型])|(?:тип|вид)переходн\\p{L}*";
const ANGLE_UNIT = "(?:deg\\p{L}*|度|弧度|град\\p{L}*|рад\\p{L}*|rad\\p{L}*|gons?|grads?)?";
const PARAMETER = "a|(?:clothoid|spiral)?parametera?|缓和?曲线参数a?|параметрa?";
const LENGTH = "(?:element|curve|线元|曲线|竖曲线)?(?:length|len|长度?)l?|l|длина(?:элемента|кривой)?";
const nth = (after: string, before: string) => (what: string) =>
  `(?:${what})(?:${after})(?:length)?|(?:длина)?(?:${before})(?:${what})(?:${after})?`;
const first = nth("in|1|一|entry|вх\\p{L}*", "entry|first|back|leading|第一|前|入口?|перв\\p{L}*|1[яй]|входн\\p{L}*");
const second = nth(
  "out|2|二|exit|вых\\p{L}*",
  "exit|second|ahead|trailing|第二|后|出口?|втор\\p{L}*|2[яй]|выходн\\p{L}*",
);
const NAME =
  "(?:point)?(?:name|no|id|number)|point|名称|点[名号]|[编序]?号|имя|название|наименование|номер|точка|no(?:угла|ву)?|вершина(?:угла)?";
const sideOf = (words: string) =>
  `(?:${words})(?:side|侧|幅)?(?:slope|crossfall|superelevation|widening|横坡|超高|加宽值?|уклон|уширение)?`;
const SIDED = {
  station: STATION,
  left: sideOf("left|l|左|слева|лев\\p{L}{0,2}"),
  right: sideOf("right|r|右|справа|прав\\p{L}{0,2}"),
};

/** Folded and without blanks. Beside the tables' own fields are those that a file may give in their place. */
const SPELLINGS: Record<ImportableTable, Record<string, string>> = {
  intersections: {
    name: `${NAME}|pi|ip|jd|ву|交点`,
    north: NORTH,
    east: EAST,
    x: "x",
    y: "y",
    radius: RADIUS,
    spiralIn: `${first(SPIRAL)}|l(?:1|вх)`,
    spiralOut: `${second(SPIRAL)}|l(?:2|вых)`,
    spiral: SPIRAL,
    parameterIn: first(PARAMETER),
    parameterOut: second(PARAMETER),
    parameter: PARAMETER,
    station: STATION,
    startStation: either(START, STATION),
    startRadius: either(START, RADIUS),
    endRadius: either(END, RADIUS),
    tangentIn: first(TANGENT),
    tangentOut: second(TANGENT),
    tangent: TANGENT,
    spiralType: SPIRAL_TYPE,
    curveLength: "curvelength|曲线(?:总长|长度?)l?|длинакривой",
  },
  elements: {
    kind: "(?:element|线元|线形)?(?:type|kind|类型)|element|线元|线[形型]|тип(?:элемента)?|элемент",
    statedLength: "statedlength|标注长度|заявленнаядлина",
    length: LENGTH,
    radius: `${atStart(RADIUS)}|r1|rs|radiusin`,
    endRadius: `${either(END, RADIUS)}|r2|re|radiusout`,
    spiralType: SPIRAL_TYPE,
    direction: atStart("dir(?:ection)?|方向|направление"),
    turn: "turn|hand|rot(?:ation)?|side|转向|偏向|左右(?:转|偏)?|поворот|направлениеповорота|сторона",
    north: atStart(NORTH),
    east: atStart(EAST),
    x: atStart("x"),
    y: atStart("y"),
    azimuth: atStart(`(?:azimuth|az|bearing|(?:切线)?方位角|азимут|дир\\p{L}*угол)${ANGLE_UNIT}`),
    station: atStart(STATION),
    endStation: either(END, STATION),
    endNorth: either(END, NORTH),
    endEast: either(END, EAST),
    endX: either(END, "x"),
    endY: either(END, "y"),
  },
  equations: {
    back: `back(?:${STATION})?|(?:${STATION})back|(?:断链?前|来向)(?:${STATION})?|(?:${STATION})?до`,
    ahead: `ahead(?:${STATION})?|(?:${STATION})ahead|(?:断链?后|去向)(?:${STATION})?|(?:${STATION})?после`,
  },
  profile: {
    station: STATION,
    elevation: "(?:design|设计|проектная)?(?:elevation|elev|level|height|高程|标高|отметка|высота)[hz]?|[hz]",
    radius: `${RADIUS}|[凸凹]形?(?:曲线)?(?:半径)?r?`,
    lengthIn: "lengthin|前段长度?|длинадо(?:вершины)?",
    length: LENGTH,
    curve: "curve(?:type)?|type|曲线类型|类型|тип(?:кривой)?|кривая",
  },
  parts: {
    name: `${NAME}|part|板块|часть|элемент`,
    side: "side|侧别|сторона",
    role: "role|type|kind|类型|тип",
    width: "width|宽度|ширина",
    slope: "slope|crossfall|横坡|坡度|уклон",
    step: "step|kerb|高差|уступ",
  },
  superelevation: SIDED,
  widening: SIDED,
};

const MATCHERS = Object.fromEntries(
  Object.entries(SPELLINGS).map(([table, fields]) => [
    table,
    Object.entries(fields).map(([field, spelling]) => [field, new RegExp(`^(?:${spelling})$`, "u")] as const),
  ]),
);

const UNIT = /[,，(（[]\s*(?:m|м|米|ft|ftus|usft|feet|met(?:er|re)s?|%|‰|°|deg\p{L}*|度|dms|dd\.mmss)\s*[)）\]]?\s*$/u;
/** Words that say only whose coordinate or station it is. */
const FILLER = /coordinates?|coords?|坐标|координат\p{L}*|^(?:交点|变坡点)(?=.)|^(?:pi|ip|pvi|vpi|jd|ву) (?=.)/gu;
/** Typed on a Russian keyboard, these pass for Latin letters. */
const LOOKALIKES: Record<string, string> = { х: "x", у: "y", а: "a" };

/** The field that a heading names in this table, if any. */
export function fieldHeaded(table: ImportableTable, heading: string): string | undefined {
  const text = heading
    .slice(0, 100)
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/[\s_]+/g, " ")
    .replace(UNIT, "");
  const bare = text.replace(FILLER, " ").replaceAll(/(?<!\p{L})[хуа](?!\p{L})/gu, (letter) => LOOKALIKES[letter]!);
  // Brackets may hold the meaning, as in "X (north)", or only a remark.
  for (const each of [bare, bare.replaceAll(/[([].*?[)\]]/g, "")]) {
    const key = each.replaceAll(/[^\p{L}\d]/gu, "");
    const found = MATCHERS[table]!.find(([, spelling]) => spelling.test(key));
    if (found) return found[0];
  }
  return undefined;
}
