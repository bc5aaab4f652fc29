import type { NamedSystem, WrittenUnit } from "#core/formats/reader.ts";

/** What a heading says besides which column it is: in brackets, or after a comma, an underscore or a blank. */
export interface Qualifiers {
  unit?: WrittenUnit;
  /** `packed` is dd.mmss, for angles that have no marks. */
  angles?: "packed" | "radians" | "gons";
  system?: NamedSystem;
  /** The values are planned, not measured. */
  design: boolean;
}

/** Chinese puts no blanks between words, so only letters of other scripts can continue one. */
function words(pattern: string): RegExp {
  const letter = "[\\p{Script=Latin}\\p{Script=Cyrillic}]";
  return new RegExp(`(?:(?<!${letter})|(?=\\p{Script=Han}))(?:${pattern})(?:(?!${letter})|(?<=\\p{Script=Han}))`, "gu");
}

const UNITS: [WrittenUnit, RegExp][] = [
  ["us-foot", words("us[ -]?(?:survey[ -]?)?(?:ft|feet|foot)|(?:ft|feet|foot)[ -]?us|sft|survey (?:feet|foot|ft)")],
  ["foot", words("i[ -]?ft|(?:intl?|international)\\.?[ -]?(?:ft|feet|foot)")],
  ["feet", words("ft|feet|foot|фут\\p{L}*|英尺")],
  ["metre", words("m|met(?:er|re)s?|м|метр\\p{L}*|(?<![毫厘分千])米")],
  ["millimetre", words("mm|millimet(?:er|re)s?|мм|миллиметр\\p{L}*|毫米")],
  ["centimetre", words("cm|centimet(?:er|re)s?|см|сантиметр\\p{L}*|厘米")],
  ["kilometre", words("km|kilomet(?:er|re)s?|км|километр\\p{L}*|千米|公里")],
];

/** A bare "grad" is left unknown: it is a gon in English and a degree in German. */
const ANGLES: [Qualifiers["angles"], RegExp][] = [
  ["packed", /d{1,3}\.m{2}s{2,}|г{1,3}\.ммс{2,}|度\.?分\.?秒/gu],
  ["packed", words("d+[ °.:-]*m+[ '′.:-]*s+(?:\\.s+)?|deg[ .,-]*min[ .,-]*sec|гмс|град[ .,]*мин[ .,]*сек")],
  ["radians", words("rad(?:ians?)?|рад(?:иан\\p{L}*)?|弧度")],
  ["gons", words("gons?|grads|gradians?|гон\\p{L}{0,2}")],
];

/** By the EPSG code of their latitudes and longitudes. A blank stands for any divider or none. */
const DATUMS: [number | "obfuscated", string][] = [
  ["obfuscated", "gcj(?: 0?2)?|bd 09(?:ll)?|火星|高德|百度|腾讯"],
  [4326, "wgs (?:19)?84|вгс 84"],
  [4284, "[сcs][кk] (?:19)?42|(?:pulkovo|пулково) (?:19)?42"],
  [4200, "[сcs][кk] (?:19)?95|(?:pulkovo|пулково) (?:19)?95"],
  [7683, "(?:гск|gsk) 2011"],
  [9475, "(?:пз|pz) 90\\.11"],
  [4267, "nad (?:19)?27"],
  [6318, "nad (?:19)?83 \\(?2011"],
  [4269, "nad (?:19)?83"],
  [4258, "etrs (?:19)?89"],
  [4230, "ed (?:19)?50"],
  [4277, "osgb (?:19)?36"],
  [4283, "gda (?:19)?94"],
  [7844, "gda 2020"],
  [4490, "cgcs 2000|(?:国家|大地)2000|2000国家(?:大地)?"],
  [4214, "(?:beijing|bj|北京) (?:19)?54|(?:19)?54年?北京"],
  [4610, "(?:xi'?an|西安) (?:19)?80|(?:19)?80年?西安"],
];
const SYSTEMS = DATUMS.map(([code, spelling]): [typeof code, RegExp] => [
  code,
  words(`(?:${spelling.replaceAll(" ", "[ ‐–—-]?")})(?!\\d)`),
]);
const EPSG = words("epsg[ :-]*\\d{4,6}");

const DESIGN = words("design(?:ed)?|proposed|planned|проект\\p{L}*|设计");
const FILLER = words(
  "coord(?:inates?)?|local|grid|global|position|measured|surveyed|as[ -]?built|in|decimal|deg(?:rees?)?|dd(?:\\.d+)?|" +
    "(?:w|s|west|south) negative|коорд(?:инат[аы])?|град(?:ус\\p{L}*)?|факт\\p{L}*|坐标系?|本地|当地|平面|实测|大地(?=[纬经])|十进制度?|(?<=[(\\[【])度",
);

/** `rest` is the folded heading without the qualifiers that were understood. */
export function takeQualifiers(folded: string): Qualifiers & { rest: string } {
  let rest = folded;
  const take = (spelling: RegExp) => {
    const found = rest.match(spelling)?.[0];
    if (found) rest = rest.replace(spelling, " ");
    return found;
  };
  const takeAll = <Value>(spellings: [Value, RegExp][]) =>
    spellings.flatMap(([value, spelling]) => {
      const text = take(spelling);
      return text ? [{ value, text }] : [];
    })[0];

  const epsg = take(EPSG);
  const datum = takeAll(SYSTEMS);
  const named = epsg ? { value: Number(epsg.replace(/\D+/, "")), text: epsg } : datum;
  const system = named && { code: named.value, name: named.text.toUpperCase() };
  const angles = takeAll(ANGLES)?.value;
  const unit = takeAll(UNITS)?.value;
  const design = take(DESIGN) !== undefined;
  take(FILLER);
  return { unit, angles, system, design, rest };
}

export const ELLIPSOIDAL = words(
  "(?:above )?(?:ell(?:ips(?:oid(?:al)?|e)?)?|hae)|элл\\p{L}*|геодезическ\\p{L}*|椭球高?|大地高",
);
export const ABOVE_SEA = words(
  "(?:above )?(?:ortho(?:metric)?|a?msl|m?asl|(?:mean )?sea level|navd[ -]?(?:19)?88|ngvd[ -]?(?:19)?29|cgvd[ -]?\\d+|ahd|odn|aod|nap|" +
    "egm[ -]?\\d+|baltic(?: (?:19)?77)?)|above geoid|(?<=[(\\[])normal|бсв?(?:[ -]?(?:19)?77)?|балт\\p{L}*(?: (?:19)?77)?|" +
    "нормальн\\p{L}*|ортометрическ\\p{L}*|абс\\p{L}*|正常高|正高|(?:19)?(?:85|56)(?:国家|黄海)?(?:高程基准|基准)?|黄海",
);
/** Lengths that stand beside a position and are no part of it. */
export const OTHER_QUANTITY = words(
  "ant(?:enna)?|pole|rod|instrument|target|prism|depth|separation|undulation|rms|std(?:ev)?|sd|sigma|σ|err(?:or)?|" +
    "accuracy|precision|residual|delta|diff(?:erence)?|offset|антенн\\p{L}*|вех\\p{L}*|вешк\\p{L}*|инструмент\\p{L}*|прибор\\p{L}*|" +
    "отражател\\p{L}*|глубин\\p{L}*|ск[оп]|погрешн\\p{L}*|天线|杆|仪器|棱镜|目标|深|异常|误差|精度|残差|偏差|较差",
);
