const CHINA = "8986";

/** A Chinese keyboard gives full-width signs, and a pasted number may hide invisible ones. */
export const withoutBlanks = (typed: string): string =>
  typed
    .normalize("NFKC")
    .replaceAll(/[\s\p{Cf}]/gu, "")
    .toUpperCase();

/** The number itself, from the groups in which it is printed or from a modem's answer. */
export function plainIccid(typed: string): string {
  const iccid = withoutBlanks(typed).replaceAll(/\p{Pd}/gu, "");
  // A modem fills the card's ten bytes with F. On a Chinese card, an F may belong to the number.
  return iccid.startsWith(CHINA) ? iccid : iccid.replace(/(?<=\d)F{1,2}$/, "");
}

export function isIccid(plain: string): boolean {
  return (plain.startsWith(CHINA) ? /^\d{6}[\dA-Z]{13,14}$/ : /^89\d{16,20}$/).test(plain);
}

/** A sign of a slip, and no proof: some cards are printed without their check digit, and Chinese ones may have none. */
export function failsCheckDigit(plain: string): boolean {
  if (plain.startsWith(CHINA)) return false;
  const luhn = Array.from(plain, Number)
    .reverse()
    .map((digit, place) => (place % 2 === 0 ? digit : 2 * digit - (digit > 4 ? 9 : 0)));
  return luhn.reduce((sum, digit) => sum + digit, 0) % 10 !== 0;
}

/** In fours, for comparing with the card by eye. */
export const groupedIccid = (plain: string): string => plain.replaceAll(/.{4}(?=.)/g, "$& ");
