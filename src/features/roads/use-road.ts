import { useSelector } from "@xstate/react";
import { useEffect, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { RoadInfo } from "#core/contract/schemas/roads.ts";
import type { AngleNotation } from "#core/survey/read-settings.ts";
import { type Spelling, typedSpelling } from "#core/survey/road/cells.ts";
import { type Design, designOf } from "#core/survey/road/design.ts";
import type { Road } from "#core/survey/road/road.ts";
import type { Say } from "#core/survey/road/stake-list.ts";
import { i18n as i18next } from "#src/i18n/i18n.ts";
import { textWithParams } from "#src/i18n/notes.ts";
import { draftsRestored, type RoadEditor, startRoadEditor, useRoadEditors } from "#src/state/road-editors.ts";
import { useReply } from "#src/state/server-data.ts";
import { useLacking } from "#src/state/space.ts";
import { usesDecimalComma } from "#src/ui/cells/apply-plan.ts";
import { showToast, toaster } from "#src/ui/toast.ts";

export interface OpenRoad {
  info: RoadInfo;
  editor: RoadEditor;
  road: Road;
  design: Design;
  /** Keystrokes that share a `key` are undone together. */
  change: (parts: Partial<Road>, key?: string) => void;
  /** Why it cannot be changed, or null if it can. */
  readOnly: string | null;
}

/** The road as it is being edited, once it has loaded. */
export function useRoad(id: string) {
  const query = useReply("getRoad", { params: { id }, query: {} });
  const saved = query.data;
  const { editor, state } = useRoadEditors((all) => all[id]) ?? {};
  const road = useSelector(editor, (snapshot) => snapshot?.context.road);
  const readOnly = useLacking("editor");

  // Again whenever the editor comes to rest, since it takes no news while it has changes of its own.
  useEffect(() => {
    if (!saved) return;
    if (editor) editor.send({ type: "arrived", saved });
    else void draftsRestored.then(() => startRoadEditor(id, saved));
  }, [id, saved, editor, state]);

  const open = useMemo((): OpenRoad | undefined => {
    if (!saved || !editor || !road) return undefined;
    const change: OpenRoad["change"] = (parts, key) => !readOnly && editor.send({ type: "change", parts, key });
    return { info: saved, editor, road, design: designOf(road), change, readOnly };
  }, [saved, editor, road, readOnly]);
  return { query, open };
}

export function useSay(language?: string): Say {
  const { t, i18n } = useTranslation();
  return useMemo(() => {
    const translate = language ? i18n.getFixedT(language) : t;
    return (key, params) => textWithParams(translate, `notes.road.${key}`, params);
  }, [t, i18n, language]);
}

export const spellingOf = ({ unit, road }: Design, angles: AngleNotation | null = null): Spelling => ({
  ...typedSpelling(unit, { notation: angles ?? "degrees", decimalComma: usesDecimalComma() }, road.lettering),
  anglesUnsaid: angles === null,
});

/** The offer ends with the next change, which is what an undo would then take back. */
export function offerUndo(editor: RoadEditor, title: string): void {
  const { road } = editor.getSnapshot().context;
  const watch = editor.subscribe(({ context }) => {
    if (context.road === road) return;
    toaster.dismiss(title);
    watch.unsubscribe();
  });
  showToast({
    type: "info",
    title,
    action: { label: i18next.t("common.undo"), onClick: () => editor.send({ type: "undo" }) },
  });
}
