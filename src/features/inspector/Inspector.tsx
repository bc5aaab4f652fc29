import { X } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { useHasSelection, usePlace } from "#src/state/address.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { closeInspector, usePanels } from "#src/state/panels.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { useSelection } from "#src/state/selection.ts";
import { Panel } from "#src/ui/Panel.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { FeatureDetails } from "./FeatureDetails.tsx";
import { LayerDetails } from "./LayerDetails.tsx";
import { SelectionSummary } from "./SelectionSummary.tsx";

export function useInspecting(): boolean {
  const selecting = useHasSelection();
  const layerDetails = usePanels((panels) => panels.layerDetails);
  return useActiveLayer() !== undefined && (selecting || layerDetails);
}

/** The selection, or with none the active layer. */
export function Inspector() {
  const { t } = useTranslation();
  const layer = useActiveLayer();
  const named = usePlace("layer") === layer?.id;
  const selecting = useHasSelection() && named;
  const close = <ToolButton icon={X} label={t("inspector.close")} onClick={closeInspector} />;
  return (
    <aside aria-label={t("inspector.title")} style={{ height: "100%" }}>
      {layer &&
        (selecting ? (
          <Selected layer={layer} close={close} />
        ) : (
          <LayerDetails key={layer.id} layer={layer} close={close} />
        ))}
    </aside>
  );
}

function Selected({ layer, close }: { layer: Layer; close: React.ReactNode }) {
  const { t } = useTranslation();
  const loading = useFeatureTable(layer.version);
  const table = loading.data;
  const { rows } = useSelection(table);
  if (!table) {
    return (
      <Panel title={layer.name} actions={close}>
        <Loaded query={loading}>{() => null}</Loaded>
      </Panel>
    );
  }
  // A link may name points that the layer no longer has.
  if (rows.length === 0)
    return <LayerDetails key={layer.id} layer={layer} close={close} notice={t("inspector.selectionGone")} />;
  return rows.length === 1 ? (
    <FeatureDetails layer={layer} table={table} row={rows[0]!} close={close} />
  ) : (
    <SelectionSummary layer={layer} table={table} rows={rows} close={close} />
  );
}
