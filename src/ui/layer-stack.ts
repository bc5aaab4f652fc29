import { ArrowDown, ArrowUp } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { inDrawingOrder, ordersAfterMove } from "#core/survey/style/layer-style.ts";
import { useLayers, useRestyle } from "#src/state/project.ts";
import type { Action } from "./ActionMenu.tsx";

/** The project's layers by their places, counted from the bottom. */
export function useStack() {
  const stack = inDrawingOrder(useLayers().data ?? []);
  const restyle = useRestyle();
  return {
    size: stack.length,
    placeOf: (id: string) => stack.findIndex((layer) => layer.id === id),
    move: (from: number, to: number): void => {
      if (from === to || !stack[from] || !stack[to]) return;
      for (const { layer, order } of ordersAfterMove(stack, from, to)) restyle(layer, { order });
    },
  };
}

/** For a screen that cannot drag. */
export function useOrderActions({ id }: Layer): Action[] {
  const { t } = useTranslation();
  const { size, placeOf, move } = useStack();
  const place = placeOf(id);
  return [
    place < size - 1 && { label: t("projectMap.raise"), icon: ArrowUp, run: () => move(place, place + 1) },
    place > 0 && { label: t("projectMap.lower"), icon: ArrowDown, run: () => move(place, place - 1) },
  ].filter((action) => action !== false);
}
