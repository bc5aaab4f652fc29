import type { FeatureTable } from "#core/survey/features.ts";

/** What a column of a layer can say about how its points were observed. */
const SPELLINGS = {
  solution:
    "(?:solution|fix|position|pos|gnss|rtk)(?:status|type|quality|state)?|status|quality|q|解状态|解类型|解算状态|定位状态|状态|(?:тип|статус)решения|решение|статус",
  horizontalRms:
    "hrms|hsdv|(?:lateral|horizontal|horiz|hz|h)(?:rms|precision|prec|accuracy|error)|(?:水平|平面)(?:精度|中误差|残差)|ско(?:в)?план[еа]?|точностьвплане",
  verticalRms:
    "vrms|vsdv|sdu|(?:elevation|vertical|vert|vt|v|height)(?:rms|precision|prec|accuracy|error)|(?:垂直|高程)(?:精度|中误差|残差)|ско(?:по)?высот[еыа]|точностьповысоте",
  northRms: "nrms|sdn|north(?:ing)?rms",
  eastRms: "erms|sde|east(?:ing)?rms",
  pdop: "(?:max)?pdop值?",
  satellites:
    "(?:numberof|num|no|used)?(?:satellites|sats|svs)(?:used)?|ns|(?:解算|使用|可用)?卫星(?:数|颗数)|(?:число|количество|колво)?спутник(?:и|ов)",
  /** Emlid counts each constellation in a column of its own. */
  constellation: "(?:gps|glonass|galileo|beidou|qzss)satellites",
  age: "age|(?:correction|diff|differential)age|ageof(?:corrections?|differential)|差分(?:龄期|延迟|延时)|возрастпоправ(?:ок|ки)",
  pole: "(?:antenna|ant|pole|rod)(?:height|ht)|天线高度?|杆高|высота(?:антенны|вехи|вешки)",
  time: "time|datetime|timestamp|utc(?:time)?|localtime|(?:averaging|collection)start|starttime|(?:本地|测量|采集|开始|观测)?时间|(?:датаи?)?время",
  date: "date|(?:本地|测量|采集)?日期|дата",
  base: "base(?:station)?(?:id|name)?|mountpoint|基站(?:id|名称?|号)?|база|(?:имя|номер)базы",
  baseNorth: "basenorth(?:ing)?|基站(?:北坐标|x)|(?:север|x)базы",
  baseEast: "baseeast(?:ing)?|基站(?:东坐标|y)|(?:восток|y)базы",
  baseLatitude: "baselat(?:itude)?|基站(?:纬度|b)|широтабазы",
  baseLongitude: "baselon(?:g(?:itude)?)?|基站(?:经度|l)|долготабазы",
  baseHeight: "base(?:ellipsoidal)?(?:height|elevation)|基站(?:高程|大地高|h)|высотабазы",
  depth: "(?:water)?depth|水深|глубина",
  decision: "qc|质检|проверка",
  reason: "qcreason|质检原因|причинапроверки",
} as const;
export type Quantity = keyof typeof SPELLINGS;

const MATCHERS = Object.entries(SPELLINGS).map(
  ([quantity, spelling]) => [quantity as Quantity, new RegExp(`^(?:${spelling})$`, "u")] as const,
);

const UNIT = /(?:[([,]\s*|[ _])(mm|cm|m|ftus|usft|ft|s|sec|мм|см|м|с|毫米|厘米|米|秒)\s*[)\]]?$/u;
const METRES: Record<string, number> = {
  ...{ mm: 0.001, мм: 0.001, 毫米: 0.001, cm: 0.01, см: 0.01, 厘米: 0.01, m: 1, м: 1, 米: 1 },
  ...{ ft: 0.3048, ftus: 1200 / 3937, usft: 1200 / 3937 },
};

export interface QualityColumn {
  quantity: Quantity;
  column: FeatureTable["attributes"][number];
  /** Of the unit that the heading names. */
  metres?: number;
}

/** Columns vary with the receiver and its software's version, so they are matched by name. */
export function qualityColumnsOf({ attributes }: Pick<FeatureTable, "attributes">): QualityColumn[] {
  return attributes.flatMap((column) => {
    const folded = column.name.normalize("NFKC").toLowerCase().trim();
    const unit = UNIT.exec(folded);
    const letters = folded.slice(0, unit?.index).replaceAll(/[^\p{L}\d]/gu, "");
    const quantity = MATCHERS.find(([, matcher]) => matcher.test(letters))?.[0];
    return quantity ? { quantity, column, metres: METRES[unit?.[1] ?? ""] } : [];
  });
}
