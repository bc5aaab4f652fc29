import { useMutation } from "@tanstack/react-query";
import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { Refusal } from "#core/geodesy/refusal.ts";
import { clashesIn, type CodeSet } from "#core/survey/codes/code-set.ts";
import { starterSet, USUAL_JOINING } from "#core/survey/codes/starter-set.ts";
import { type Note, noteOf } from "#core/survey/note.ts";
import { useLanguage } from "#src/state/language.ts";
import { readCodeFile, readStoredCodeFile } from "./code-set-files.ts";
import type { Draft } from "./draft.ts";
import type { Origin } from "./OpenMenu.tsx";

/** A set under edit, which starts as `first` or as the starter set. */
export function useCodeSet(first: CodeSet | null) {
  const { t } = useTranslation();
  const { language } = useLanguage();
  const starter = () => starterSet(language, t("codes.starterName"));
  const [set, setSet] = useState(() => first ?? starter());
  const [edited, setEdited] = useState(false);
  const change: Draft["change"] = useCallback((part) => {
    setSet((now) => ({ ...now, ...part(now) }));
    setEdited(true);
  }, []);

  const open = useMutation({
    async mutationFn(origin: Origin): Promise<{ codeSet: CodeSet; notes: Note[] }> {
      if (origin === "starter") return { codeSet: starter(), notes: [] };
      if (origin === "empty") return { codeSet: { name: t("codes.newName"), ...USUAL_JOINING, rules: [] }, notes: [] };
      return origin instanceof File ? readCodeFile(origin) : readStoredCodeFile(origin.versionId);
    },
    onSuccess({ codeSet }) {
      setSet(codeSet);
      setEdited(false);
    },
  });
  const clash = clashesIn(set)[0];
  const blank = set.rules.some(({ code }) => !code.trim());
  return {
    set,
    change,
    open,
    edited,
    markKept: () => setEdited(false),
    notes: open.error instanceof Refusal ? [noteOf(open.error)] : (open.data?.notes ?? []),
    failure: open.error instanceof Refusal ? undefined : open.error?.message,
    /** Why it can be neither saved nor applied. */
    fault: clash ? t("codes.clash", { spelling: clash.spelling }) : blank ? t("codes.blank") : null,
  };
}

export type CodeSetEditing = ReturnType<typeof useCodeSet>;
