import type { TFunction } from "i18next";
import { LIMITS } from "#core/contract/limits.ts";
import type { ColumnType } from "#core/survey/columns.ts";
import type { AskedColumn } from "#core/survey/editing/setup.ts";

/** A column as its form holds it. */
export interface ColumnDraft {
  id: number;
  /** Of a column that the layer has. */
  key?: string;
  name: string;
  type: ColumnType;
  /** One a line. */
  choices: string;
}

const LONGEST_CHOICE = 1000;
let count = 0;

export const draftOf = ({ choices = [], ...column }: AskedColumn): ColumnDraft => ({
  ...column,
  id: count++,
  choices: choices.join("\n"),
});

const choicesOf = ({ choices }: ColumnDraft) => [
  ...new Set(
    choices
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
  ),
];

/** A new row that was left blank is no column. */
const isBlank = ({ key, name, choices }: ColumnDraft): boolean => key === undefined && (name + choices).trim() === "";

/** A name that a file gave is kept to the letter. */
const nameOf = ({ key, name }: ColumnDraft) => (name === key ? name : name.trim());

export function askedOf(drafts: ColumnDraft[]): AskedColumn[] {
  return drafts
    .filter((draft) => !isBlank(draft))
    .map((draft) => ({
      key: draft.key,
      name: nameOf(draft),
      type: draft.type,
      ...(draft.type === "choice" && { choices: choicesOf(draft) }),
    }));
}

export function problemOf(t: TFunction, draft: ColumnDraft, all: ColumnDraft[]): string | null {
  if (isBlank(draft)) return null;
  if (draft.name.trim() === "") return t("columns.needsName");
  if (all.find((other) => nameOf(other) === nameOf(draft)) !== draft) return t("columns.namedTwice");
  if (draft.type !== "choice") return null;
  const choices = choicesOf(draft);
  if (choices.length === 0) return t("columns.needsChoices");
  const fits = choices.length <= LIMITS.choices && choices.every(({ length }) => length <= LONGEST_CHOICE);
  return fits ? null : t("columns.tooManyChoices", { limit: LIMITS.choices, length: LONGEST_CHOICE });
}
