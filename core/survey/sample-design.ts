import { FeatureTableBuilder } from "./feature-table-builder.ts";
import type { FeatureTable, Join, Shape } from "./features.ts";
import type { Look } from "./look.ts";
import { SITE_ORIGIN } from "./sample-site.ts";

const WORDS = {
  "en-US": { file: "Site design.dxf", boundary: "Boundary", design: "Proposed", label: "Proposed car park" },
  "zh-CN": { file: "场地设计.dxf", boundary: "用地红线", design: "设计", label: "拟建停车场" },
  "ru-RU": { file: "Проект участка.dxf", boundary: "Граница", design: "Проект", label: "Проектируемая стоянка" },
};

/** Metres north and east of the site's origin. */
type Corner = [north: number, east: number, join?: Join];

/** A designer's drawing for the sample site: its boundary, and a car park with a round end. */
export function sampleDesign(language: keyof typeof WORDS): { name: string; table: FeatureTable } {
  const words = WORDS[language];
  const builder = new FeatureTableBuilder([]);
  function draw(shape: Shape, look: Look, corners: Corner[], name = ""): void {
    const vertices = corners.map(([north, east, join]) => ({
      north: SITE_ORIGIN.north + north,
      east: SITE_ORIGIN.east + east,
      height: null,
      join,
    }));
    builder.add({ id: builder.count + 1, shape, name, code: "", attributes: {}, vertices, look });
  }

  const design = { group: words.design, colour: "#1c7ed6" };
  const boundary: Corner[] = [
    [26, -6],
    [198, 2],
    [200, 318],
    [28, 326],
    [26, -6],
  ];
  draw("line", { group: words.boundary, colour: "#e03131", dashes: [8, 3], weight: 0.5 }, boundary);
  draw("line", design, [
    [40, 60],
    [40, 140],
    [56, 156, "arcMiddle"],
    [72, 140],
    [72, 60],
    [40, 60],
  ]);
  for (let east = 65; east <= 135; east += 5) {
    draw("line", design, [
      [40, east],
      [46, east],
    ]);
    draw("line", design, [
      [66, east],
      [72, east],
    ]);
  }
  draw(
    "text",
    { ...design, align: "centre", baseline: "middle" },
    [
      [56, 104],
      [60, 104],
    ],
    words.label,
  );
  return { name: words.file, table: builder.finish() };
}
