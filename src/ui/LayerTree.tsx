import { Box, Circle } from "@chakra-ui/react";
import { Eye, EyeOff, ListTree } from "lucide-react";
import { type DragEvent, type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { groupsOf } from "#core/survey/style/groups.ts";
import { inDrawingOrder } from "#core/survey/style/layer-style.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { showLayerDetails } from "#src/state/panels.ts";
import { useActiveLayer, useRestyle } from "#src/state/project.ts";
import { useFeatureCount, useTableAtHand } from "./feature-count.ts";
import { GroupTree } from "./GroupTree.tsx";
import { useStack } from "./layer-stack.ts";
import { ListRow } from "./ListRow.tsx";
import { ToolButton } from "./ToolButton.tsx";

const DRAGGED_LAYER = "application/x-survey-layer";

/** The top layer first, as they lie on the map. */
export const topFirst = (layers: Layer[]): Layer[] => inDrawingOrder(layers).reverse();

export function Swatch({ style: { colour, visible } }: Pick<Layer, "style">) {
  return <Circle size="2.5" style={{ background: colour }} opacity={visible ? 1 : 0.3} />;
}

export function VisibilityButton({ layer: { name, style }, onClick }: { layer: Layer; onClick: () => void }) {
  const { t } = useTranslation();
  const label = style.visible ? t("layers.hide", { name }) : t("layers.show", { name });
  return <ToolButton icon={style.visible ? Eye : EyeOff} label={label} onClick={onClick} />;
}

/** Dragging, and Alt with an arrow key. */
function useReordering({ id }: Layer) {
  const { placeOf, move } = useStack();
  const [edge, setEdge] = useState<"top" | "bottom" | null>(null);
  const edgeOf = ({ currentTarget, clientY }: DragEvent) => {
    const { top, height } = currentTarget.getBoundingClientRect();
    return clientY < top + height / 2 ? "top" : "bottom";
  };
  return {
    draggable: true,
    boxShadow: edge ? `inset 0 ${edge === "top" ? 2 : -2}px 0 {colors.accent.solid}` : undefined,
    onDragStart: ({ dataTransfer }: DragEvent) => dataTransfer.setData(DRAGGED_LAYER, id),
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer.types.includes(DRAGGED_LAYER)) return;
      event.preventDefault();
      setEdge(edgeOf(event));
    },
    onDragLeave: () => setEdge(null),
    onDrop(event: DragEvent) {
      setEdge(null);
      const from = placeOf(event.dataTransfer.getData(DRAGGED_LAYER));
      const gap = placeOf(id) + Number(edgeOf(event) === "top");
      move(from, gap > from ? gap - 1 : gap);
    },
    onKeyDown(event: KeyboardEvent) {
      const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!event.altKey || !step) return;
      event.preventDefault();
      move(placeOf(id), placeOf(id) + step);
    },
  };
}

/** A layer's row, with its groups under it. `remark` follows its count, and `children` its own buttons. */
export function LayerBranch({ layer, remark, children }: { layer: Layer; remark?: ReactNode; children?: ReactNode }) {
  const { t } = useTranslation();
  const restyle = useRestyle();
  const { id, name, style, version } = layer;
  const table = useTableAtHand(version);
  const groups = useMemo(() => (table ? groupsOf(table) : []), [table]);
  const [open, setOpen] = useState(false);
  const detail = (
    <>
      {useFeatureCount(layer)}
      {remark && <> · {remark}</>}
    </>
  );
  return (
    <>
      <ListRow
        icon={<Swatch style={style} />}
        title={name}
        detail={detail}
        current={useActiveLayer()?.id === id}
        onOpen={() => showLayerDetails(id)}
        onDoubleClick={() => zoomTo(layer)}
        {...useReordering(layer)}
      >
        {groups.length > 0 && (
          <ToolButton
            icon={ListTree}
            label={t("projectMap.groups.of", { name })}
            pressed={open}
            onClick={() => setOpen(!open)}
          />
        )}
        <VisibilityButton layer={layer} onClick={() => restyle(layer, { visible: !style.visible })} />
        {children}
      </ListRow>
      {open && groups.length > 0 && (
        <Box as="li">
          <GroupTree layer={layer} groups={groups} />
        </Box>
      )}
    </>
  );
}
