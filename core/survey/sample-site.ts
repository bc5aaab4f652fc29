const WORDS = {
  "en-US": {
    project: "Sample: riverside site (synthetic)",
    files: ["Topographic survey.csv", "Control points.csv"],
    header: "Name,Northing,Easting,Elevation,Code,Source",
    source: "synthetic",
    codes: { centre: "CL", edge: "EP", building: "BLDG", bank: "BANK", tree: "TREE", ground: "GND", control: "CP" },
  },
  "zh-CN": {
    project: "示例：河畔场地（合成数据）",
    files: ["地形测量.csv", "控制点.csv"],
    header: "点名,北坐标,东坐标,高程,编码,来源",
    source: "合成数据",
    codes: {
      centre: "道路中线",
      edge: "路边",
      building: "房角",
      bank: "河岸",
      tree: "独立树",
      ground: "地形点",
      control: "控制点",
    },
  },
  "ru-RU": {
    project: "Пример: участок у реки (синтетические данные)",
    files: ["Топосъёмка.csv", "Опорные пункты.csv"],
    header: "Имя,Север,Восток,Высота,Код,Источник",
    source: "синтетические данные",
    codes: {
      centre: "ось",
      edge: "кромка",
      building: "здание",
      bank: "берег",
      tree: "дерево",
      ground: "рельеф",
      control: "пункт",
    },
  },
};

/** CGCS2000 / 3-degree Gauss-Kruger CM 114E. */
const SITE_EPSG = 4547;
export const SITE_ORIGIN = { north: 3_362_400, east: 541_200 };

type Code = keyof (typeof WORDS)["en-US"]["codes"];
/** Metres north and east of the site's origin. */
type Shot = [north: number, east: number, code: Code, string?: number];

export const steps = (from: number, to: number, step: number) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i) => from + i * step);

/** Repeatable scatter in [-1, 1], so that every sample project has the same digits. */
export const scatter = (seed: number) => ((Math.imul(seed + 1, 0x9e3779b1) >>> 8) ** 2 % 2001) / 1000 - 1;

const roadNorth = (east: number) => 95 + 22 * Math.sin(east / 70);
const bankNorth = (east: number) => 12 + 9 * Math.sin(east / 45 + 1);
export const groundHeight = (north: number, east: number) =>
  21 + north * 0.025 + 3.2 * Math.exp(-((north - 160) ** 2 + (east - 250) ** 2) / 2400);

function road(): Shot[] {
  return steps(0, 320, 10).flatMap((east): Shot[] => {
    const north = roadNorth(east);
    const heading = Math.atan(roadNorth(east + 0.5) - roadNorth(east - 0.5));
    const [toNorth, toEast] = [3.5 * Math.cos(heading), -3.5 * Math.sin(heading)];
    return [
      [north + toNorth, east + toEast, "edge", 1],
      [north, east, "centre"],
      [north - toNorth, east - toEast, "edge", 2],
    ];
  });
}

function building(string: number, north: number, east: number, depth: number, width: number): Shot[] {
  return [
    [north, east, "building", string],
    [north + depth, east, "building", string],
    [north + depth, east + width, "building", string],
    [north, east + width, "building", string],
  ];
}

function ground(): Shot[] {
  return steps(30, 190, 20)
    .flatMap((north) => steps(10, 310, 20).map((east) => [north, east] as const))
    .map(([north, east], i): Shot => [
      north + 4 * scatter(i),
      east + 4 * scatter(i + 500),
      i % 11 === 0 ? "tree" : "ground",
    ])
    .filter(
      ([north, east]) =>
        Math.abs(north - roadNorth(east)) > 10 && !(north > 132 && north < 172 && east > 30 && east < 160),
    );
}

/** A made-up site beside a river, as the point files that a crew would bring back from it. */
export function sampleSite(language: keyof typeof WORDS) {
  const words = WORDS[language];
  const topography: Shot[] = [
    ...road(),
    ...building(1, 140, 40, 24, 42),
    ...building(2, 144, 105, 18, 46),
    ...steps(0, 320, 8).map((east): Shot => [bankNorth(east), east, "bank"]),
    ...ground(),
  ];
  const control: Shot[] = [
    [40, -12, "control"],
    [204, -4, "control"],
    [206, 326, "control"],
    [36, 334, "control"],
  ];

  const measured = ([north, east]: Shot, i: number) =>
    [SITE_ORIGIN.north + north, SITE_ORIGIN.east + east, groundHeight(north, east)].map((value, axis) =>
      (value + 0.02 * scatter(i * 3 + axis)).toFixed(3),
    );
  const table = (shots: Shot[], nameOf: (index: number) => string) => {
    const rows = shots.map((shot, i) => {
      const [, , code, string = ""] = shot;
      return [nameOf(i), ...measured(shot, i), `${words.codes[code]}${string}`, words.source].join(",");
    });
    return `\uFEFF${[words.header, ...rows].join("\r\n")}\r\n`;
  };

  return {
    projectName: words.project,
    epsg: SITE_EPSG,
    header: words.header,
    source: words.source,
    control: control.map((shot, i) => {
      const [north, east, height] = measured(shot, i).map(Number) as [number, number, number];
      return { name: `CP${i + 1}`, north, east, height };
    }),
    files: [
      { name: words.files[0]!, text: table(topography, (i) => String(1001 + i)) },
      { name: words.files[1]!, text: table(control, (i) => `CP${i + 1}`) },
    ],
  };
}
