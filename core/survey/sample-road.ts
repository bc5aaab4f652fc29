import { LETTERINGS, newRoad, type Road } from "./road/road.ts";
import { SITE_ORIGIN } from "./sample-site.ts";

const WORDS = {
  "en-US": { name: "Access road", lane: "Lane", shoulder: "Shoulder" },
  "zh-CN": { name: "进场道路", lane: "行车道", shoulder: "路肩" },
  "ru-RU": { name: "Подъездная дорога", lane: "Полоса", shoulder: "Обочина" },
};

const corner = (north: number, east: number) => ({ north: SITE_ORIGIN.north + north, east: SITE_ORIGIN.east + east });

/** A design that follows the sample site's surveyed road closely enough to be checked against it. */
export function sampleRoad(language: keyof typeof WORDS): { name: string; road: Road } {
  const { name, lane, shoulder } = WORDS[language];
  const road = newRoad({
    lettering: LETTERINGS[language],
    plan: {
      method: "intersections",
      rows: [
        { ...corner(95, 0), station: 0 },
        { ...corner(128.6, 110), radius: 210, spiralIn: 70, spiralOut: 70 },
        { ...corner(76, 280), radius: 150, spiralIn: 20, spiralOut: 20 },
        corner(73.2, 320),
      ],
    },
    profiles: [
      {
        name,
        rows: [
          { station: 0, elevation: 23.38 },
          { station: 112, elevation: 24.15, length: 130 },
          { station: 235, elevation: 23.66, length: 50 },
          { station: 298, elevation: 22.98, length: 30 },
          { station: 330, elevation: 22.83 },
        ],
      },
    ],
    templates: [
      {
        fill: 1.5,
        cut: 1,
        parts: [
          { name: lane, side: "both", role: "lane", width: 3.5, slope: -2 },
          { name: shoulder, side: "both", role: "fixed", width: 0.75, slope: -4 },
        ],
      },
    ],
    superelevation: [
      { station: 15 },
      { station: 85, left: 2.5, right: -2.5 },
      { station: 140, left: 2.5, right: -2.5 },
      { station: 210 },
    ],
    widening: [{ station: 15 }, { station: 85, right: 0.4 }, { station: 140, right: 0.4 }, { station: 210 }],
  });
  return { name, road };
}
