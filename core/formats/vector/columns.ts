import type { FeatureTable } from "#core/survey/features.ts";
import { textAt, type TextColumn, TextColumnBuilder } from "#core/survey/text-column.ts";

/** In lower case and without blanks or underscores, the better first. */
const NAME_HEADINGS = [
  /^name$/,
  /^(?:名称|名字|点名称?|имя|название|наименование|(?:point|pt)name|title|nom|nombre|nome)$/,
  /^(?:点号|номерточки|(?:point|pt)(?:id|no|num|number)|label)$/,
];
const CODE_HEADINGS = [/^code$/, /^(?:(?:地物)?(?:编码|代码)|код|(?:feature|feat|point|field)code|fcode)$/];

export const isPlainNumber = (text: string): boolean => /^-?\d+(?:\.\d+)?$/.test(text);
export const isIsoDate = (text: string): boolean =>
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?$/.test(
    text,
  );

/** The shortest digits that give the number back, with no exponent. Empty for what is no number. */
export function numberText(value: number): string {
  if (!Number.isFinite(value)) return "";
  const text = String(value);
  if (!text.includes("e")) return text;
  const [, sign, whole, fraction = "", power] = /^(-?)(\d)(?:\.(\d+))?e(.+)$/.exec(text)!;
  const [digits, exponent] = [whole + fraction, Number(power)];
  return sign + (exponent < 0 ? `0.${"0".repeat(-exponent - 1)}${digits}` : digits.padEnd(exponent + 1, "0"));
}

/** A cell of a numeric column, without the zeros that pad it to its field's width. What is no number stays as written. */
export function numberCell(written: string): string {
  if (/^-?(?:0|[1-9]\d*)$/.test(written)) return written;
  if (/^-?(?:0|[1-9]\d*)\.\d+$/.test(written) && written.length <= 12) return written;
  const text = written.replace(",", ".");
  return /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(text) ? numberText(Number(text)) : written;
}

function filledFrom(own: TextColumn, other: TextColumn): TextColumn {
  const filled = new TextColumnBuilder();
  for (let row = 0; row < own.offsets.length - 1; row++) filled.add(textAt(own, row) || textAt(other, row));
  return filled.finish();
}

/** A column headed "name" or "code" becomes just that. One that only means it, such as 名称, also stays a column. */
export function withNamesAndCodes(table: FeatureTable): FeatureTable {
  const fold = (name: string) => name.toLowerCase().replaceAll(/[\s_]/g, "");
  const find = (headings: RegExp[]) =>
    headings.flatMap((heading) => table.attributes.filter(({ name }) => heading.test(fold(name))))[0];
  const [names, codes] = [find(NAME_HEADINGS), find(CODE_HEADINGS)];
  // A text's name is what it says, so beside texts the column stays.
  const hasTexts = table.names.bytes.length > 0;
  const moved = [hasTexts ? undefined : names, codes].filter((column) => /^(?:name|code)$/i.test(column?.name ?? ""));
  return {
    ...table,
    names: !names ? table.names : hasTexts ? filledFrom(table.names, names.values) : names.values,
    codes: codes?.values ?? table.codes,
    attributes: table.attributes.filter((column) => !moved.includes(column)),
  };
}
