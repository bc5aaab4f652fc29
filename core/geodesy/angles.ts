const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/;
const LONGEST_ANGLE = 64;

const POSITIVE = String.raw`[NE]|[СВ](?:\.? ?[ШД])?\.?|北纬?|[东東][经經]?|北緯`;
const NEGATIVE = String.raw`[SW]|[ЮЗ](?:\.? ?[ШД])?\.?|南[纬緯]?|西[经經]?`;
const HEMISPHERE = `(?:(${POSITIVE})|(${NEGATIVE}))`;
const LETTER_FIRST = new RegExp(`^${HEMISPHERE} ?(?=[\\d+-])`, "iu");
const LETTER_LAST = new RegExp(` ?${HEMISPHERE}$`, "iu");

const NUMBER = String.raw`(\d+(?:\.\d*)?)`;
const MARKED = new RegExp(`^${NUMBER} ?°(?: ?${NUMBER}(?: ?'(?: ?${NUMBER}(?: ?")?)?)?)?$`);
const SEPARATED = new RegExp(String.raw`^(\d+)[ :-]${NUMBER}(?:[ :-]${NUMBER})?$`);

/** One spelling for the many marks that keyboards and controllers give. */
function withPlainMarks(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/[−–]/g, "-")
    .replace(/[,，]/, ".")
    .replace(/(\d ?)d( ?[\d.]+ ?)m( ?[\d.]+ ?)s/i, `$1°$2'$3"`)
    .replace(/(?<=\d ?)[º˚度dD]/, "°")
    .replace(/[′’‘´`＇ʹ分]/g, "'")
    .replace(/''|[″”“＂ʺ秒]/g, '"');
}

function sexagesimal(parts: (string | undefined)[]): number {
  const given = parts.filter((part) => part !== undefined);
  const [degrees = NaN, minutes = 0, seconds = 0] = given.map(Number);
  const fractionBeforeLast = given.slice(0, -1).some((part) => part.includes("."));
  return fractionBeforeLast || minutes >= 60 || seconds >= 60 ? NaN : degrees + minutes / 60 + seconds / 3600;
}

/** Cut as text: in floating point, 12.29 has 28 minutes. */
function unpack(text: string): number {
  const [, degrees, fraction = ""] = /^(\d+)(?:\.(\d*))?$/.exec(text) ?? [];
  const padded = fraction.padEnd(4, "0");
  return degrees ? sexagesimal([degrees, padded.slice(0, 2), `${padded.slice(2, 4)}.${padded.slice(4)}`]) : NaN;
}

function magnitudeOf(text: string, notation: "degrees" | "dd.mmss"): number {
  const parts = (MARKED.exec(text) ?? SEPARATED.exec(text))?.slice(1);
  // In 114.3015° the mark and dd.mmss contradict each other.
  if (parts) return notation === "dd.mmss" && parts[0]!.includes(".") ? NaN : sexagesimal(parts);
  if (notation === "dd.mmss") return unpack(text);
  return /^\d+(\.\d*)?$/.test(text) ? Number(text) : NaN;
}

/**
 * Decimal degrees, negative to the south and west, or NaN for text that is not an angle.
 * The notation decides only what a bare number means: marks and hemisphere letters are read under both.
 */
export function parseAngle(text: string, notation: "degrees" | "dd.mmss"): number {
  const trimmed = text.trim();
  if (trimmed.length > LONGEST_ANGLE) return NaN;
  if (notation === "degrees" && PLAIN.test(trimmed)) return Number.isFinite(Number(trimmed)) ? Number(trimmed) : NaN;

  const plain = withPlainMarks(trimmed);
  const letter = LETTER_FIRST.exec(plain) ?? LETTER_LAST.exec(plain);
  const signed = letter ? plain.replace(letter[0], "") : plain;
  const minus = signed.startsWith("-");
  if (minus && letter) return NaN;
  const magnitude = magnitudeOf(signed.replace(/^[+-]/, ""), notation);
  return minus || letter?.[2] ? -magnitude : magnitude;
}

/** Rounds before it splits, so that 59.99″ carries into the minute. */
function split(angle: number, secondDecimals: number) {
  const perSecond = 10 ** secondDecimals;
  const total = Math.round(Math.abs(angle) * 3600 * perSecond);
  const wholeSeconds = Math.floor(total / perSecond);
  const twoDigits = (value: number) => String(value).padStart(2, "0");
  return {
    negative: angle < 0 && total > 0,
    degrees: Math.floor(wholeSeconds / 3600),
    minutes: twoDigits(Math.floor(wholeSeconds / 60) % 60),
    seconds: twoDigits(wholeSeconds % 60),
    fraction: secondDecimals > 0 ? String(total % perSecond).padStart(secondDecimals, "0") : "",
  };
}

/** Such as 30°30′15.50″N. */
export function formatDms(angle: number, axis: "latitude" | "longitude", secondDecimals: number): string {
  const { negative, degrees, minutes, seconds, fraction } = split(angle, secondDecimals);
  const hemisphere = (axis === "latitude" ? "NS" : "EW").charAt(negative ? 1 : 0);
  return `${degrees}°${minutes}′${seconds}${fraction && "."}${fraction}″${hemisphere}`;
}

/** dd.mmss: 114°30′15.5″ is 114.30155. */
export function formatPacked(angle: number, secondDecimals: number): string {
  const { negative, degrees, minutes, seconds, fraction } = split(angle, secondDecimals);
  return `${negative ? "-" : ""}${degrees}.${minutes}${seconds}${fraction}`;
}
