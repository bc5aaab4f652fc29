import { useMemo, useState } from "react";
import type { ColumnKey } from "#core/survey/query.ts";
import { planSet } from "#core/survey/table/plan.ts";
import { applyPlan, problemText, settingOf } from "#src/ui/cells/apply-plan.ts";
import type { View } from "./use-cursor.ts";

interface Draft {
  id: number;
  key: ColumnKey;
  text: string;
  /** Untouched, it is not saved: that would undo what a colleague has entered meanwhile. */
  touched: boolean;
  /** Begun by typing over the cell, so that the arrow keys leave it rather than move the caret. */
  replacing: boolean;
  /** The choice that the arrow keys have reached. */
  picked?: string;
  problem?: string;
}

const folded = (text: string) => text.normalize("NFKC").trim().toLowerCase();

/** The cell that is being edited. It ends by itself if its feature or its column goes. */
export function useDraft({ layer, table, columns }: View) {
  const [kept, setDraft] = useState<Draft | null>(null);
  const id = kept?.id;
  const row = useMemo(() => (id === undefined ? -1 : table.ids.indexOf(id)), [table, id]);
  const column = columns.find(({ key }) => key === kept?.key);
  const draft = kept && column && row >= 0 ? { ...kept, row, column } : null;

  const sought = draft?.touched ? folded(draft.text) : "";
  const choices = draft?.column.choices?.filter((choice) => folded(choice).includes(sought)) ?? [];
  const typedChoice =
    sought && (choices.find((choice) => folded(choice) === sought) ?? (choices.length === 1 && choices[0]));
  const choice = draft?.picked ?? (draft?.touched ? typedChoice || undefined : draft?.text);

  return {
    draft,
    choices,
    choice,
    /** With `typed`, in place of what the cell holds. */
    begin(atRow: number, { key, source }: View["columns"][number], typed?: string) {
      const replacing = typed !== undefined;
      setDraft({ id: table.ids[atRow]!, key, text: typed ?? source(atRow), touched: replacing, replacing });
    },
    type: (text: string) => setDraft({ ...kept!, text, touched: true, picked: undefined, problem: undefined }),
    stepChoice(by: number) {
      const next = Math.min(Math.max(choices.indexOf(choice!) + by, 0), choices.length - 1);
      setDraft({ ...kept!, picked: choices[next], problem: undefined });
    },
    cancel: () => setDraft(null),
    /** False for a bad value, which stays in its cell. */
    save: (clicked?: string): boolean => {
      if (!draft) return true;
      const text = clicked ?? draft.picked ?? (draft.touched ? (choice ?? draft.text) : null);
      const plan = text === null ? null : planSet(table, [row], [draft.column], text, settingOf(layer));
      setDraft(plan?.fault ? { ...kept!, problem: problemText(plan.fault) } : null);
      if (plan && !plan.fault) void applyPlan(layer, table, plan);
      return !plan?.fault;
    },
  };
}

export type Drafting = ReturnType<typeof useDraft>;
