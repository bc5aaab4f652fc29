import type { ControlPoint } from "./control.ts";
import { groundHeight, scatter, SITE_ORIGIN } from "./sample-site.ts";

const WORDS = {
  "en-US": {
    file: "RTK job with planted faults.csv",
    header:
      "Name,Northing,Easting,Elevation,Code,Solution,HRMS,VRMS,PDOP,Satellites,Age,Pole height,Time,Base northing,Base easting,Base height,Source",
    fixed: "Fixed",
    float: "Float",
    single: "Single",
    ground: "GND",
    check: "_chk",
    source: "synthetic",
  },
  "zh-CN": {
    file: "含预设问题的 RTK 作业.csv",
    header:
      "点名,北坐标,东坐标,高程,编码,解状态,HRMS,VRMS,PDOP,卫星数,差分龄期,杆高,时间,基站北坐标,基站东坐标,基站高程,来源",
    fixed: "固定解",
    float: "浮动解",
    single: "单点解",
    ground: "地形点",
    check: "检查",
    source: "合成数据",
  },
  "ru-RU": {
    file: "Съёмка RTK с заложенными ошибками.csv",
    header:
      "Имя,Север,Восток,Высота,Код,Решение,СКО в плане,СКО по высоте,PDOP,Спутники,Возраст поправок,Высота вехи,Время,Север базы,Восток базы,Высота базы,Источник",
    fixed: "Фиксированное",
    float: "Плавающее",
    single: "Автономное",
    ground: "рельеф",
    check: "_пров",
    source: "синтетические данные",
  },
};

type Triple = [north: number, east: number, height: number];

const BASE: Triple = [SITE_ORIGIN.north + 212, SITE_ORIGIN.east + 160, 28.1];
/** The base starts again on a position of its own, and every later shot is off by as much. */
const BASE_ERROR: Triple = [0.412, -0.287, 0.53];
const [PER_ROW, ROWS, BEFORE_RESTART] = [24, 5, 96];
const START = Date.UTC(2026, 4, 18, 8, 30);

const sum = (a: Triple, b: Triple): Triple => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

function goodShot(name: string, position: Triple, seed: number) {
  const [wobble, sky] = [scatter(seed + 900), Math.sin(seed / 19)];
  return {
    name,
    position: sum(position, [0.008 * scatter(seed + 2000), 0.008 * scatter(seed + 3000), 0.012 * wobble]),
    solution: "fixed" as "fixed" | "float" | "single",
    hrms: 0.013 + 0.003 * (wobble + sky),
    vrms: 0.021 + 0.005 * (wobble + sky),
    pdop: 1.7 + 0.4 * sky,
    satellites: Math.round(22 - 4 * sky + wobble),
    age: wobble > 0.5 ? 2 : 1,
    pole: 1.8,
    base: BASE,
  };
}
type Shot = ReturnType<typeof goodShot>;

const moved = (shot: Shot, by: Triple): Shot => ({ ...shot, position: sum(shot.position, by) });

function withFault(shot: Shot): Shot {
  const number = Number(shot.name);
  // Recorded as 2 m on the same pole, so the heights come out low.
  if (number >= 2077 && number <= 2082) return { ...moved(shot, [0, 0, -0.2]), pole: 2 };
  const faults: Record<number, Partial<Shot>> = {
    2011: { solution: "float", hrms: 0.112, vrms: 0.174 },
    2012: { solution: "single", hrms: 0.164, vrms: 0.238 },
    2026: { hrms: 0.052 },
    2032: { vrms: 0.084 },
    2039: { pdop: 5.6 },
    2045: { satellites: 5 },
    2053: { age: 27 },
    2061: { name: "2020" },
    2066: moved(shot, [0, 0, 2.4]),
  };
  return { ...shot, ...faults[number] };
}

/** A made-up morning's work north of the sample site, with a fault for each check to find. */
export function sampleJob(language: keyof typeof WORDS, control: ControlPoint[]) {
  const words = WORDS[language];
  const ground = Array.from({ length: PER_ROW * ROWS }, (_, at) => {
    const [row, step] = [Math.floor(at / PER_ROW), at % PER_ROW];
    const north = 224 + 14 * row + 2 * scatter(at + 4000);
    const east = 14 * (row % 2 === 0 ? step : PER_ROW - 1 - step) + 2 * scatter(at + 5000);
    return goodShot(
      String(2001 + at),
      [SITE_ORIGIN.north + north, SITE_ORIGIN.east + east, groundHeight(north, east)],
      at,
    );
  });
  const checkOn = ({ name, north, east, height }: ControlPoint, seed: number) =>
    goodShot(name + words.check, [north, east, height!], seed);
  const shots = [
    checkOn(control[1]!, -1),
    ...ground.slice(0, BEFORE_RESTART).map(withFault),
    moved(ground[4]!, [0.072, -0.054, 0.021]),
    ...[...ground.slice(BEFORE_RESTART), checkOn(control[2]!, 121)].map((shot) => ({
      ...moved(shot, BASE_ERROR),
      base: sum(BASE, BASE_ERROR),
    })),
  ];

  const metres = (...values: number[]) => values.map((value) => value.toFixed(3));
  const rows = shots.map(({ name, position, solution, hrms, vrms, pdop, satellites, age, pole, base }, at) => {
    const time = new Date(START + at * 55_000 + (base === BASE ? 0 : 25 * 60_000)).toISOString();
    const quality = [words[solution], ...metres(hrms, vrms), pdop.toFixed(1), satellites, age, ...metres(pole)];
    const when = time.slice(0, 19).replace("T", " ");
    return [name, ...metres(...position), words.ground, ...quality, when, ...metres(...base), words.source].join(",");
  });
  return { name: words.file, text: `\uFEFF${[words.header, ...rows].join("\r\n")}\r\n` };
}
