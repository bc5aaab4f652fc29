import { useEffect, useEffectEvent, useLayoutEffect, useMemo } from "react";
import { featureAt } from "#core/survey/feature-table.ts";
import { usePanels } from "#src/state/panels.ts";
import { isPressed } from "#src/ui/command.ts";
import { useDraft } from "./draft.ts";
import { type ToolName, TOOLS, workOn } from "./tools.ts";
import type { Bench } from "./use-bench.ts";
import { finish, isOutlining, useProgress } from "./use-progress.ts";

const ARC_KEY = "KeyQ";

/** Tells the tool's machine what it works on, as the selection and the layer change. */
export function useToolFeed(tool: ToolName, bench: Bench | null): void {
  const { layer, table, rows, space } = bench ?? {};
  useLayoutEffect(() => {
    workOn(layer, table);
    return () => workOn(undefined, undefined);
  }, [layer, table]);

  const single = (tool === "reshape" || tool === "split") && table && rows;
  // By value, so that a save or an edit of another feature does not interrupt a drag.
  const featureKey = useMemo(() => (single ? JSON.stringify(featureAt(table, rows[0]!)) : null), [single, table, rows]);
  useLayoutEffect(() => {
    const subject = featureKey && space ? { space, feature: JSON.parse(featureKey) } : null;
    if (tool === "reshape" || tool === "split") TOOLS[tool].send({ type: "subject", subject });
  }, [tool, featureKey, space, layer?.id]);

  const movable = bench !== null;
  useLayoutEffect(() => {
    if (tool !== "move") return;
    TOOLS.move.send({ type: "selection", movable });
    // A base point is in one layer's numbers.
    return () => TOOLS.move.send({ type: "selection", movable: false });
  }, [tool, movable, space]);

  // So is an outline, which must not be saved into a layer that has been placed anew.
  useLayoutEffect(() => {
    if (!space || !isOutlining(tool)) return;
    const outlineSpace = JSON.stringify(space);
    if (useDraft.getState().outlineSpace !== outlineSpace) TOOLS[tool].send({ type: "discard" });
    useDraft.setState({ outlineSpace });
  }, [tool, space]);
}

const TAKES_KEYS = "input, textarea, select, [contenteditable], [role=menu], [role=dialog]";

/** While something is half drawn, these keys are about that, and not about the layer. */
export function useToolKeys(tool: ToolName, bench: Bench | null): void {
  const { vertices } = useProgress(tool);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const within = (selector: string) => event.target instanceof Element && event.target.closest(selector) !== null;
    if (!bench || event.isComposing || usePanels.getState().dialog || within(TAKES_KEYS)) return;
    const pressed = (...keys: string[]) => keys.some((shortcut) => isPressed({ shortcut }, event));
    const { picked } = TOOLS.reshape.getSnapshot().context;
    const drawing = isOutlining(tool) && vertices.length > 0;

    if (drawing && pressed("Backspace", "Delete", "Mod+KeyZ")) TOOLS[tool].send({ type: "back" });
    else if (drawing && pressed("Enter", "NumpadEnter") && !within("button, a")) finish(tool, bench);
    else if ((tool === "line" || tool === "area") && pressed(ARC_KEY)) TOOLS[tool].send({ type: "arc" });
    else if (tool === "reshape" && pressed(ARC_KEY)) useDraft.setState(({ bending }) => ({ bending: !bending }));
    else if (tool === "reshape" && picked !== null && pressed("Backspace", "Delete")) {
      TOOLS.reshape.send({ type: "change", change: { kind: "remove", index: picked } });
    } else return;
    event.preventDefault();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    window.addEventListener("keydown", listener, true);
    return () => window.removeEventListener("keydown", listener, true);
  }, []);
}
