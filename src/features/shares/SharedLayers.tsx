import { Box, Circle } from "@chakra-ui/react";
import { Eye, EyeOff, FileDown, Layers } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { Visit } from "#core/contract/schemas/shares.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { showLayerDetails } from "#src/state/panels.ts";
import { useActiveLayer, useLayers, useRestyle } from "#src/state/project.ts";
import { downloadPoints } from "#src/state/visit.ts";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Panel } from "#src/ui/Panel.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";

function Row({ layer, mayDownload }: { layer: Layer; mayDownload: boolean }) {
  const { t } = useTranslation();
  const restyle = useRestyle();
  const { id, name, style, version } = layer;
  return (
    <ListRow
      icon={<Circle size="2.5" style={{ background: style.colour }} opacity={style.visible ? 1 : 0.3} />}
      title={name}
      detail={[t("layers.pointCount", { count: version.count }), !version.placement && t("layers.notPlaced")]
        .filter(Boolean)
        .join(" · ")}
      current={useActiveLayer()?.id === id}
      onOpen={() => showLayerDetails(id)}
      onDoubleClick={() => zoomTo(layer)}
    >
      <ToolButton
        icon={style.visible ? Eye : EyeOff}
        label={style.visible ? t("layers.hide", { name }) : t("layers.show", { name })}
        onClick={() => restyle(layer, { visible: !style.visible })}
      />
      {mayDownload && (
        <ToolButton
          icon={FileDown}
          label={t("shares.downloadPoints", { name })}
          onClick={() => downloadPoints(layer)}
        />
      )}
    </ListRow>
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
              {layers.toReversed().map((layer) => (
                <Row key={layer.id} layer={layer} mayDownload={visit.rights === "download"} />
              ))}
            </Box>
          )
        }
      </Loaded>
    </Panel>
  );
}
