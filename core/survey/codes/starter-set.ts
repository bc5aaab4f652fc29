import type { SymbolName } from "#core/survey/symbols.ts";
import type { CodeRule, CodeSet } from "./code-set.ts";

const LANGUAGES = ["en-US", "zh-CN", "ru-RU"] as const;
type Language = (typeof LANGUAGES)[number];
type Three = [en: string, zh: string, ru: string];

const LAYERS = {
  control: [["Control", "控制点", "Опорная сеть"], "#e03131"],
  road: [["Roads", "道路", "Дороги"], "#868e96"],
  centre: [["Centre lines", "中线", "Оси"], "#e8590c"],
  kerb: [["Kerbs", "路缘石", "Бордюры"], "#7950f2"],
  path: [["Paths", "人行道", "Тротуары"], "#b8860b"],
  building: [["Buildings", "房屋", "Здания"], "#e64997"],
  wall: [["Walls and fences", "墙与围栏", "Стены и ограждения"], "#ae3ec9"],
  relief: [["Relief", "地貌", "Рельеф"], "#a9713a"],
  water: [["Water", "水系", "Гидрография"], "#1c7ed6"],
  utility: [["Utilities", "管线设施", "Коммуникации"], "#0c9aad"],
  plant: [["Vegetation", "植被", "Растительность"], "#2f9e44"],
} satisfies Record<string, [Three, string]>;

/** Spellings in each language with the usual one first, the English meaning, the layer, and a shape or a symbol. */
const CODES: [Three, string, keyof typeof LAYERS, "line" | "area" | SymbolName][] = [
  [["CP,CTRL", "控制点,KZD", "пункт,пункт опорной сети"], "Control point", "control", "control"],
  [["BM,TBM", "水准点", "репер"], "Benchmark", "control", "benchmark"],
  [["IP,NAIL", "界址点", "межевой знак"], "Boundary mark or nail", "control", "marker"],
  [["CL", "道路中线,中线", "ось,ось дороги"], "Centre line", "centre", "line"],
  [["EP,EOP", "路边", "кромка,край асфальта"], "Edge of pavement", "road", "line"],
  [["EG,EOG", "土路边", "край гравия"], "Edge of gravel", "road", "line"],
  [["EC,EOC", "水泥地边", "край бетона"], "Edge of concrete", "road", "line"],
  [["BC,BOC,KERB,CURB", "路缘石,路沿", "бордюр"], "Back of kerb", "kerb", "line"],
  [["SW,SIDEWALK", "人行道", "тротуар"], "Sidewalk", "path", "line"],
  [["STEP,STEPS", "台阶", "ступени"], "Steps", "path", "line"],
  [["BLDG,BLD,BUILDING", "房角,房屋", "здание,дом"], "Building", "building", "area"],
  [["WALL", "围墙", "стена"], "Wall", "wall", "line"],
  [["TOPWALL,TOP WALL", "挡墙顶", "верх стенки"], "Top of wall", "wall", "line"],
  [["TOEWALL,TOE WALL,BOTWALL,BOTTOM WALL", "挡墙脚", "низ стенки"], "Foot of wall", "wall", "line"],
  [["FENCE,FNC", "栅栏", "забор,ограждение"], "Fence", "wall", "line"],
  [["TB,TOP,TOP BANK", "坎上,陡坎", "бровка,верх откоса"], "Top of bank", "relief", "line"],
  [["BB,TOE", "坎下", "подошва,низ откоса"], "Bottom of bank", "relief", "line"],
  [["GND,GS,NG", "地形点,高程点", "рельеф,земля"], "Ground shot", "relief", "dot"],
  [["BANK,EW", "河岸,水边线", "берег,урез"], "Water's edge", "water", "line"],
  [["DITCH,FL", "沟渠", "канава"], "Ditch or flow line", "water", "line"],
  [["MH,SDMH,SSMH", "检查井,井", "колодец,люк"], "Manhole", "utility", "manhole"],
  [["DI,CB,YI", "雨水口,雨篦子", "дождеприёмник,дождеприемник"], "Drain inlet", "utility", "drain"],
  [["WV", "阀门", "задвижка"], "Valve", "utility", "valve"],
  [["FH", "消火栓", "гидрант"], "Fire hydrant", "utility", "hydrant"],
  [["PP,UP", "电杆", "опора,столб"], "Utility pole", "utility", "pole"],
  [["LP", "路灯", "фонарь"], "Lamp post", "utility", "lamp"],
  [["SIGN", "标志牌", "знак"], "Sign", "utility", "sign"],
  [["TREE", "独立树,树", "дерево"], "Tree", "plant", "tree"],
  [["PINE", "针叶树", "хвойное"], "Conifer", "plant", "conifer"],
  [["BUSH", "灌木", "куст"], "Bush", "plant", "bush"],
];

export const USUAL_JOINING: Omit<CodeSet, "name" | "rules"> = {
  joining: "order",
  longestStep: 50,
  marks: {
    begin: ["B", "BEG", "BEGIN", "ST", "起", "нач"],
    end: ["E", "END", "止", "кон"],
    close: ["C", "CLS", "CLOSE", "闭", "зам"],
    arcStart: ["PC", "弧起", "нк"],
    arcEnd: ["PT", "弧止", "кк"],
  },
};

/** Common codes to start from, in no standard's name. The other languages' spellings are aliases. */
export function starterSet(language: Language, name: string): CodeSet {
  const own = LANGUAGES.indexOf(language);
  const rules = CODES.map(([spellings, meaning, layer, drawn]): CodeRule => {
    const [code, ...aliases] = [spellings[own]!, ...spellings.toSpliced(own, 1)].join(",").split(",");
    const [names, colour] = LAYERS[layer];
    const isJoined = drawn === "line" || drawn === "area";
    return {
      code: code!,
      aliases,
      description: own === 0 ? meaning : "",
      layer: names[own]!,
      geometry: isJoined ? drawn : "point",
      symbol: isJoined ? null : drawn,
      colour,
    };
  });
  return { name, ...USUAL_JOINING, rules };
}
