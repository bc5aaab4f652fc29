import { Circle, Text } from "@chakra-ui/react";
import { Eye, EyeOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Layer, LayerVersion } from "#core/contract/schemas/layers.ts";
import { AREA_MARGIN_DEGREES, areaContains } from "#core/geodesy/known-systems.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { showLayerDetails } from "#src/state/panels.ts";
import { useActiveLayer, useLayerReport, useRestyle } from "#src/state/project.ts";
import { ActionMenu } from "#src/ui/ActionMenu.tsx";
import { useLayerActions } from "#src/ui/layer-actions.ts";
import { ListRow } from "#src/ui/ListRow.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";

function isOutsideArea({ placement, footprint }: LayerVersion): boolean {
  const area = placement?.system.area;
  if (!area || !footprint) return false;
  return !areaContains(area, (footprint[0] + footprint[2]) / 2, (footprint[1] + footprint[3]) / 2, AREA_MARGIN_DEGREES);
}

export function LayerRow({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const restyle = useRestyle();
  const report = useLayerReport(layer).data?.report;
  const { id, name, style, version } = layer;
  const warnings = [
    !version.placement && t("layers.notPlaced"),
    isOutsideArea(version) && t("layers.outsideArea"),
    version.placement?.system.datum.shift.kind === "unknown" &&
      version.placement.system.kind !== "local" &&
      t("layers.noShift"),
    report?.skipped && t("import.skipped", { count: report.skipped }),
  ].filter(Boolean);
  if (warnings.length === 0 && report?.notes.some(({ level }) => level === "warning"))
    warnings.push(t("layers.hasWarnings"));

  const detail = (
    <>
      {t("layers.pointCount", { count: version.count })}
      {warnings.length > 0 && (
        <>
          {" · "}
          <Text as="span" color="fg.warning">
            {warnings.join(" · ")}
          </Text>
        </>
      )}
    </>
  );
  return (
    <ListRow
      icon={<Circle size="2.5" style={{ background: style.colour }} opacity={style.visible ? 1 : 0.3} />}
      title={name}
      detail={detail}
      current={useActiveLayer()?.id === id}
      onOpen={() => showLayerDetails(id)}
      onDoubleClick={() => zoomTo(layer)}
    >
      <ToolButton
        icon={style.visible ? Eye : EyeOff}
        label={style.visible ? t("layers.hide", { name }) : t("layers.show", { name })}
        onClick={() => restyle(layer, { visible: !style.visible })}
      />
      <ActionMenu label={t("common.actionsFor", { name })} actions={useLayerActions(layer)} />
    </ListRow>
  );
}
