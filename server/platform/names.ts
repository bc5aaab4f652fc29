import { type Expression, sql, type SqlBool } from "kysely";
import { searchKeyOf } from "#core/contract/search-key.ts";

/** What name clashes compare. It is folded here because SQLite folds only ASCII. */
export function nameKeyOf(name: string): string {
  // Upper case, in which "ß" meets "SS" and the two small sigmas meet.
  return name.normalize("NFC").toUpperCase();
}

export function nameContains(keyColumn: string, search: string): Expression<SqlBool> {
  const pattern = `%${searchKeyOf(search.trim()).replaceAll(/[!%_]/g, "!$&")}%`;
  // Only a search that has the letter pays for folding it in every row.
  const key = pattern.includes("Е") ? sql`replace(${sql.ref(keyColumn)}, 'Ё', 'Е')` : sql.ref(keyColumn);
  return sql<SqlBool>`${key} like ${pattern} escape '!'`;
}

const [FIRST_HAN, LAST_HAN] = [0x4e00, 0x9fff];
let pinyinRanks: Map<string, string> | undefined;

/** The character that has the same place among the code points as this one has in a pinyin dictionary. */
function inPinyinOrder(character: string): string {
  pinyinRanks ??= new Map(
    Array.from({ length: LAST_HAN - FIRST_HAN + 1 }, (_, at) => String.fromCharCode(FIRST_HAN + at))
      .sort(new Intl.Collator("zh-CN").compare)
      .map((han, rank) => [han, String.fromCharCode(FIRST_HAN + rank)]),
  );
  return pinyinRanks.get(character)!;
}

/** Compared byte by byte, these put names as people expect: "2" before "10", "ё" with "е", and Chinese by pinyin. */
export function sortKeyOf(name: string): string {
  return (
    nameKeyOf(name)
      // Of the accented letters, only "Й" has a place of its own.
      .replaceAll(/[^ -~Й]/gu, (character) => character.normalize("NFKD").replaceAll(/\p{M}/gu, ""))
      .replaceAll(/[\u4e00-\u9fff]/g, inPinyinOrder)
      .replaceAll(/0*(\d+)/g, (_, digits: string) => String(digits.length).padStart(3, "0") + digits)
      // "plan.dxf" comes before "plan (2).dxf".
      .replaceAll(".", "\u0001")
  );
}
