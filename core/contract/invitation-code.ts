/** Without 0, O, 1, I, L and U, which are misread or misheard. Twelve of these hold 58 bits. */
export const CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ";
export const CODE_LENGTH = 12;

const CYRILLIC_TWINS = "АВЕКМНРСТУХ";
const LATIN_TWINS = "ABEKMHPCTYX";

/** The stored form of a code, typed in any case, width or grouping, with Cyrillic look-alikes, or pasted as its link. */
export function plainCode(typed: string): string {
  const text = typed.normalize("NFKC").toUpperCase();
  return (/\/JOIN\/([\w-]+)/.exec(text)?.[1] ?? text)
    .replaceAll(/[^\p{L}\p{N}]/gu, "")
    .replaceAll(/[А-Я]/g, (letter) => LATIN_TWINS[CYRILLIC_TWINS.indexOf(letter)] ?? letter);
}

/** In fours, for reading out. */
export const groupedCode = (code: string): string => code.replaceAll(/.{4}(?=.)/g, "$&-");
