/** The short and the long side, in millimetres. */
export const PAPERS = { A4: [210, 297], A3: [297, 420], A2: [420, 594], A1: [594, 841], A0: [841, 1189] } as const;
export type PaperName = keyof typeof PAPERS;

export interface Paper {
  size: PaperName;
  upright: boolean;
}

const SCALE_LIMITS = { least: 1, most: 5_000_000 };

const METRIC_SCALES = [10, 100, 1000, 10_000, 100_000, 1_000_000].flatMap((power) =>
  [1, 2, 2.5, 5].map((step) => step * power),
);
/** An engineer's scale has so many feet to the inch. */
const FEET_TO_THE_INCH = [1, 2, 5, 10, 20, 30, 40, 50, 60, 100, 200, 300, 400, 500, 1000, 2000];

export const usualScales = (feet: boolean): number[] =>
  feet
    ? [...FEET_TO_THE_INCH.map((each) => each * 12), ...METRIC_SCALES.filter((each) => each > 25_000)]
    : METRIC_SCALES;

/** The n of `1:n`, `M 1/n`, a bare `n` or `1" = 50'`. Null for anything else, and beyond the limits. */
export function readScale(text: string): number | null {
  const plain = text.normalize("NFKC").replaceAll(/\s/g, "");
  const inches = /^1(?:"|′′|”|in)=(\d+(?:\.\d+)?)(?:'|′|’|ft)$/i.exec(plain);
  // A mark before three digits groups thousands.
  const ratio = /^(?:[MМ]?1[:/])?([1-9]\d{0,2}(?:[,.]\d{3})+|\d+)(?:[.,](\d{1,2}))?$/iu.exec(plain);
  const scale = inches
    ? Number(inches[1]) * 12
    : ratio
      ? Number(`${ratio[1]!.replaceAll(/\D/g, "")}.${ratio[2] ?? 0}`)
      : NaN;
  return scale >= SCALE_LIMITS.least && scale <= SCALE_LIMITS.most ? scale : null;
}

export const writeScale = (scale: number, feet: boolean): string =>
  feet && FEET_TO_THE_INCH.includes(scale / 12) ? `1:${scale} (1″ = ${scale / 12}′)` : `1:${scale}`;
