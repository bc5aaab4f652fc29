import type { FeatureTable } from "#core/survey/features.ts";
import { textAt } from "#core/survey/text-column.ts";

/** What a column of a layer can say about how its points were observed. */
const SPELLINGS = {
  solution:
    "(?:solution|fix|position|pos|gnss|rtk)(?:status|type|quality|state|mode)?|status|quality|q|(?:解|解算|定位)(?:状态|类型)|状态|(?:тип|статус)решения|решение|статус",
  horizontalRms:
    "hrms|hsdv|rms(?:h|hz|horizontal)|cq2d|(?:lateral|horizontal|horiz|hz|h)(?:rms|precision|prec|accuracy|error)|(?:水平|平面)(?:精度|中?误差|残差)|(?:ск[оп]|точность|ошибка|погрешность)(?:в?план[еа]?|гориз\\p{L}*)|(?:гориз|план)\\p{L}*?(?:ск[оп]|точность|ошибка|погрешность)",
  verticalRms:
    "vrms|vsdv|sdu|rms(?:v|z|vertical)|cq1d|(?:elevation|vertical|vert|vt|v|z|height)(?:rms|precision|prec|accuracy|error)|(?:垂直|高程|h|z)(?:精度|中?误差|残差)|(?:ск[оп]|точность|ошибка|погрешность)(?:(?:по)?высот[еыа]|верт\\p{L}*|h)|(?:верт|высот)\\p{L}*?(?:ск[оп]|точность|ошибка|погрешность)",
  northRms:
    "sdn|nsdv|rms[nx]|(?:north(?:ing)?|n|x)(?:rms|precision|accuracy|error)|(?:北坐?标?|x)(?:精度|中?误差)|ск[оп](?:север|x)",
  eastRms:
    "sde|esdv|rms[ey]|(?:east(?:ing)?|e|y)(?:rms|precision|accuracy|error)|(?:东坐?标?|y)(?:精度|中?误差)|ск[оп](?:восток|y)",
  pdop: "(?:max)?pdop值?",
  satellites:
    "(?:numberof|num|no|noof|used|solution|computation)?(?:satellites?|sats?|svs)(?:used|count|num(?:ber)?|insolution)?|ns|(?:解算|使用|可用|共用)?卫星(?:数量?|颗数)?|(?:参与)?解算星数|(?:число|количество|колво|исп\\p{L}*?)?спутник(?:и|ов)(?:врешении)?",
  /** Emlid counts each constellation in a column of its own. */
  constellation: "(?:gps|glonass|galileo|beidou|qzss)satellites",
  age: "age|(?:correction|diff|differential)age|ageof(?:corrections?|differential)|(?:rtk|data)age|latency|差分(?:龄期|延迟|延时)|延迟|龄期|(?:возраст|задержка)поправ(?:ок|ки)",
  pole: "(?:measured)?(?:antenna|ant|pole|rod)(?:measured)?(?:height|ht|h)|(?:天线|量测|对中杆)高度?|杆高|(?:высота|выс)(?:антенны|вехи|вешки)",
  time: "time|datetime|timestamp|utc(?:time)?|localtime|(?:averaging|collection)start|(?:start|observation|survey|measure(?:ment|d)?)(?:local)?time|timeutc|unixtime(?:stamp)?|времяначала|начало(?:измерения|усреднения)|(?:本地|测量|采集|开始|观测)?时间|(?:датаи?)?время",
  date: "date|(?:本地|测量|采集)?日期|дата",
  base: "base(?:station)?(?:id|name)?|mountpoint|基站(?:id|名称?|号)?|база|(?:имя|номер)базы",
  baseNorth: "basenorth(?:ing)?|基站(?:北坐标|x)|(?:север|x)базы",
  baseEast: "baseeast(?:ing)?|基站(?:东坐标|y)|(?:восток|y)базы",
  baseLatitude: "baselat(?:itude)?|基站(?:纬度|b)|широтабазы",
  baseLongitude: "baselon(?:g(?:itude)?)?|基站(?:经度|l)|долготабазы",
  baseHeight: "base(?:ellipsoidal)?(?:height|elevation)|基站(?:高程|大地高|h)|высотабазы",
  ellipsoidalHeight:
    "(?:wgs84)?(?:ellipsoid(?:al)?(?:height|ht|h|elevation)|ellh|大地高|椭球高)|(?:эллипсоидальная|геодезическая)высота|высота(?:над)?эллипсоид\\p{L}*",
  depth: "(?:water|raw|measured)?depth|sounding|(?:测量|实测|原始)?水深|(?:измеренная)?глубина",
  decision: "qc|质检|проверка",
  reason: "qcreason|质检原因|причинапроверки",
} as const;
export type Quantity = keyof typeof SPELLINGS;

const MATCHERS = Object.entries(SPELLINGS).map(
  ([quantity, spelling]) => [quantity as Quantity, new RegExp(`^(?:${spelling})$`, "u")] as const,
);

const UNIT =
  /(?:[([,]\s*|[ _]|(?<=depth))(mm|cm|m|met(?:er|re)s|ftus|usft|ft|feet|fm|fathoms?|s|sec|мм|см|м|с|毫米|厘米|米|秒)\s*[)\]]?$/u;
const METRES: Record<string, number> = {
  mm: 0.001,
  мм: 0.001,
  毫米: 0.001,
  cm: 0.01,
  см: 0.01,
  厘米: 0.01,
  m: 1,
  meters: 1,
  metres: 1,
  м: 1,
  米: 1,
  ft: 0.3048,
  feet: 0.3048,
  ftus: 1200 / 3937,
  usft: 1200 / 3937,
  fm: 1.8288,
  fathom: 1.8288,
  fathoms: 1.8288,
};

export interface QualityColumn {
  quantity: Quantity;
  column: FeatureTable["attributes"][number];
  /** Of the unit that the heading names. */
  metres?: number;
}

const lettersOf = (folded: string) => folded.replaceAll(/[^\p{L}\d]/gu, "");

const fold = (heading: string) => heading.slice(0, 100).normalize("NFKC").toLowerCase().trim();

/** The length of the unit that a heading names. */
export const metresIn = (heading: string): number | undefined => METRES[UNIT.exec(fold(heading))?.[1] ?? ""];

/** Columns vary with the receiver and its software's version, so they are matched by name. */
export function quantityOf(heading: string): Omit<QualityColumn, "column"> | undefined {
  const letters = lettersOf(fold(heading).replace(UNIT, ""));
  const quantity = MATCHERS.find(([, matcher]) => matcher.test(letters))?.[0];
  return quantity && { quantity, metres: metresIn(heading) };
}

export function qualityColumnsOf({ attributes }: Pick<FeatureTable, "attributes">): QualityColumn[] {
  const columns = attributes.flatMap((column) => {
    const found = quantityOf(column.name);
    return found ? { ...found, column } : [];
  });
  // Emlid gives the antenna height's unit a column of its own.
  const poleUnits = attributes.find(({ name }) => /^antenna height units?$/i.test(name));
  const poleMetres = poleUnits && METRES[lettersOf(textAt(poleUnits.values, 0).toLowerCase())];
  const hasAxes = columns.some(({ quantity }) => quantity === "northRms");
  return columns.map((each) => {
    if (each.quantity === "pole") return { ...each, metres: each.metres ?? poleMetres };
    // After X and Y, H is the height. Before V, it is horizontal.
    const isHeight = hasAxes && /^h[ _.]?(?:precision|accuracy|error)/i.test(each.column.name);
    return isHeight && !attributes.some(({ name }) => /^v[ _.]?(?:precision|accuracy|error)/i.test(name))
      ? { ...each, quantity: "verticalRms" }
      : each;
  });
}
