type Rgb = [number, number, number];

const rgbOf = (colour: string) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)) as Rgb;

export function mix(from: string, to: string, fraction: number): string {
  const [a, b] = [rgbOf(from), rgbOf(to)];
  const channel = (value: number, i: number) => Math.round(value + (b[i]! - value) * fraction);
  return `#${a.map((value, i) => channel(value, i).toString(16).padStart(2, "0")).join("")}`;
}

export function alongRamp(stops: readonly string[], fraction: number): string {
  const at = fraction * (stops.length - 1);
  const before = Math.min(Math.floor(at), stops.length - 2);
  return mix(stops[before]!, stops[before + 1]!, at - before);
}

/** Relative luminance, as WCAG 2 defines it. */
export function luminance(colour: string): number {
  const linear = (value: number) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = rgbOf(colour).map((value) => linear(value / 255)) as Rgb;
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrast(a: string, b: string): number {
  const [first, second] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return Math.max(first, second) / Math.min(first, second);
}

const LEAST_CONTRAST = 2.4;

/** The same hue, darkened or lightened only as far as a thin line needs. CAD's yellow was chosen for a black screen. */
export function legibleOn(ground: string, colour: string): string {
  const away = luminance(ground) > 0.18 ? "#000000" : "#ffffff";
  let shown = colour;
  for (let step = 1; step <= 20 && contrast(ground, shown) < LEAST_CONTRAST; step++)
    shown = mix(colour, away, step / 20);
  return shown;
}

/** Each of `wanted` unless it is taken, and else the least used of `palette`. */
export function coloursApart(taken: string[], wanted: string[], palette: readonly string[]): string[] {
  const used = [...taken];
  const usesOf = (colour: string) => used.filter((each) => each === colour).length;
  return wanted.map((own) => {
    const colour = [own, ...palette].reduce((best, each) => (usesOf(each) < usesOf(best) ? each : best));
    used.push(colour);
    return colour;
  });
}
