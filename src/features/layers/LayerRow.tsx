import { Button, Text } from "@chakra-ui/react";
import { CircleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Layer, LayerVersion } from "#core/contract/schemas/layers.ts";
import { AREA_MARGIN_DEGREES, areaContains } from "#core/geodesy/known-systems.ts";
import { useLayerReport } from "#src/state/project.ts";
import { showVerdict } from "#src/state/review.ts";
import { useStaleLines } from "#src/state/stale-lines.ts";
import { ActionMenu } from "#src/ui/ActionMenu.tsx";
import { Hint } from "#src/ui/Hint.tsx";
import { useLayerActions } from "#src/ui/layer-actions.ts";
import { useOrderActions } from "#src/ui/layer-stack.ts";
import { LayerBranch } from "#src/ui/LayerTree.tsx";
import { useOpenFindings } from "./use-open-findings.ts";

function isOutsideArea({ placement, footprint }: LayerVersion): boolean {
  const area = placement?.system.area;
  if (!area || !footprint) return false;
  return !areaContains(area, (footprint[0] + footprint[2]) / 2, (footprint[1] + footprint[3]) / 2, AREA_MARGIN_DEGREES);
}

export function LayerRow({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const report = useLayerReport(layer).data?.report;
  const { name, version } = layer;
  const isStale = useStaleLines().some(({ lines }) => lines.id === layer.id);
  const warnings = [
    isStale && t("rtk.offItsPoints"),
    !version.placement && t("layers.notPlaced"),
    isOutsideArea(version) && t("layers.outsideArea"),
    version.placement?.system.datum.shift.kind === "unknown" &&
      version.placement.system.kind !== "local" &&
      t("layers.noShift"),
    report?.skipped && t("import.skipped", { count: report.skipped }),
  ].filter(Boolean);
  if (warnings.length === 0 && report?.notes.some(({ level }) => level === "warning"))
    warnings.push(t("layers.hasWarnings"));

  const remark = warnings.length > 0 && (
    <Text as="span" color="fg.warning">
      {warnings.join(" · ")}
    </Text>
  );
  const actions = useLayerActions(layer);
  const open = useOpenFindings(layer);
  const headline = t("notes.verdict.headline.failed", { count: open });
  return (
    <LayerBranch layer={layer} remark={remark}>
      {open > 0 && (
        <Hint text={headline}>
          <Button
            aria-label={headline}
            variant="ghost"
            colorPalette="red"
            px="1"
            gap="0.5"
            onClick={() => showVerdict(layer)}
          >
            <CircleAlert /> {open > 999 ? "999+" : open}
          </Button>
        </Hint>
      )}
      <ActionMenu
        label={t("common.actionsFor", { name })}
        actions={actions.toSpliced(1, 0, ...useOrderActions(layer))}
      />
    </LayerBranch>
  );
}
