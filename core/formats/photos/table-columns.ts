import { readHeading } from "#core/formats/table/headings.ts";
import type { Mount } from "./rotation.ts";

const SIGMA = "(?:sigma|std|sd|accuracy|acc|σ|精度|中误差|ско|точность)";
const sigmaOf = (words: string) => `${SIGMA}(?:${words})|(?:${words})${SIGMA}`;
const [PLAN, HEIGHT] = [
  "plan|horizontal|horz|xy|平面|水平|вплане|план",
  "height|vertical|vert|z|高程|垂直|повысоте|высоты",
];
const angle = (words: string) =>
  `(?:gimbal|camera|云台)?(?:${words})(?:angle|角)?(?:подвеса)?(?:deg(?:rees?)?|gon|rad)?`;

/** In lower case, without blanks, punctuation or what stands in brackets. */
const SPELLINGS = {
  photo:
    "(?:photo|image|img|file|picture)(?:name|id)?|(?:照片|影像|图像|图片|相片|文件)(?:名称?)?|(?:имя)?(?:снимок|снимка|фото|файла?|изображени[ея])",
  omega: angle("omega|ω|омега"),
  phi: angle("phi|φ|фи"),
  kappa: angle("kappa|κ|каппа"),
  yaw: angle("yaw|heading|azimuth|偏航|航向|方位|курс|рыскание|азимут"),
  pitch: `${angle("pitch|俯仰|тангаж")}(?:fromnadir|fromlevel|отнадира|отгоризонта)?`,
  roll: angle("roll|横滚|翻滚|滚转|крен"),
  sigmaPlan: sigmaOf(PLAN),
  sigmaHeight: sigmaOf(HEIGHT),
  sigmaAngle: sigmaOf("angles?|角度|углов"),
  sigmaLens: sigmaOf("lens"),
  sharedPlan: `shared${SIGMA}plan`,
  sharedHeight: `shared${SIGMA}height`,
  depth: "scenedistance",
  width: "imagewidth",
  rows: "imageheight",
  fx: "fx|focalpx",
  fy: "fy",
  cx: "cx",
  cy: "cy",
  k1: "k1",
  k2: "k2",
  k3: "k3",
  p1: "p1",
  p2: "p2",
};
const MATCHERS = Object.entries(SPELLINGS).map(([role, words]) => [role, new RegExp(`^(?:${words})$`, "u")] as const);
const SHARED_ROLES = ["name", "north", "east", "x", "y", "latitude", "longitude", "height"] as const;

export type Role = keyof typeof SPELLINGS | (typeof SHARED_ROLES)[number];

export interface PoseColumns {
  at: Partial<Record<Role, number>>;
  /** Where the pitch's heading says what it is counted from. */
  mount?: Mount;
  degreesPerUnit: number;
  isEllipsoidal: boolean;
}

const fold = (cell: string) =>
  cell
    .slice(0, 100)
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/\(.*?\)|\[.*?\]|[^\p{L}\d]/gu, "");

/** Undefined unless the cells head a name and three coordinates. */
export function poseColumnsOf(cells: string[]): PoseColumns | undefined {
  const at: PoseColumns["at"] = {};
  const others = cells.flatMap((cell, column) => {
    const role = MATCHERS.find(([, matcher]) => matcher.test(fold(cell)))?.[0] as Role | undefined;
    if (role) at[role] ??= column;
    return role ? [] : { column, ...readHeading(cell.replace(/^#\s*/, "")) };
  });
  for (const role of SHARED_ROLES) {
    const fitting = others.filter(({ ranks, otherQuantity }) => role in ranks && !otherQuantity);
    // "N" heads a number or a northing, and here only the second is of use.
    const own = fitting.filter(({ ranks }) => role !== "name" || !("north" in ranks));
    at[role] = own.toSorted((a, b) => a.ranks[role]! - b.ranks[role]!)[0]?.column;
  }
  at.name = at.photo ?? at.name;
  const has = (...roles: Role[]) => roles.every((role) => at[role] !== undefined);
  if (!has("name", "height") || !(has("north", "east") || has("x", "y") || has("latitude", "longitude")))
    return undefined;
  const [pitch = "", first = ""] = [cells[at.pitch ?? -1], cells[at.omega ?? at.yaw ?? -1]];
  return {
    at,
    mount: /nadir|надир|天底/i.test(pitch)
      ? "nadir"
      : /gimbal|level|云台|подвес|горизонт/i.test(pitch)
        ? "level"
        : undefined,
    degreesPerUnit: /gon|\bgrads?\b|гон/i.test(first) ? 0.9 : /rad|弧度|(?<!г)рад/i.test(first) ? 180 / Math.PI : 1,
    isEllipsoidal: others.find(({ column }) => column === at.height)?.reference === "ellipsoid",
  };
}
