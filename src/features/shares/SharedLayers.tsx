import { Box } from "@chakra-ui/react";
import { FileDown, Layers } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { Visit } from "#core/contract/schemas/shares.ts";
import { useLayers } from "#src/state/project.ts";
import { downloadPoints } from "#src/state/visit.ts";
import { Panel } from "#src/ui/Panel.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { LayerBranch, topFirst } from "#src/ui/LayerTree.tsx";

function Row({ layer, mayDownload }: { layer: Layer; mayDownload: boolean }) {
  const { t } = useTranslation();
  const { name, version } = layer;
  return (
    <LayerBranch layer={layer} remark={!version.placement && t("layers.notPlaced")}>
      {mayDownload && (
        <ToolButton
          icon={FileDown}
          label={t("shares.downloadPoints", { name })}
          onClick={() => downloadPoints(layer)}
        />
      )}
    </LayerBranch>
  );
}

export function SharedLayers({ visit }: { visit: Visit }) {
  const { t } = useTranslation();
  return (
    <Panel title={t("shares.layers")}>
      <Loaded query={useLayers()}>
        {(layers) =>
          layers.length === 0 ? (
            <Empty icon={Layers} title={t("shares.empty")} text={t("shares.emptyHelp")} />
          ) : (
            <Box as="ul" py="2">
              {topFirst(layers).map((layer) => (
                <Row key={layer.id} layer={layer} mayDownload={visit.rights === "download"} />
              ))}
            </Box>
          )
        }
      </Loaded>
    </Panel>
  );
}
