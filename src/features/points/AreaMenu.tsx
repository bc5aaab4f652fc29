import { IconButton, Menu } from "@chakra-ui/react";
import { LandPlot, Pentagon, Scan, SquareDashed } from "lucide-react";
import { useTranslation } from "react-i18next";
import { MOST_AREA_VERTICES } from "#core/contract/schemas/feature-query.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { type PixelBox, workspaceCamera } from "#src/map/camera.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { go } from "#src/state/address.ts";
import { useSelection } from "#src/state/selection.ts";
import { ActionItem, PopupMenu } from "#src/ui/ActionMenu.tsx";
import { showToast } from "#src/ui/toast.ts";
import { areaOfBox, areaOfFeature, drawBox, enclosesArea, filterByArea } from "./area-filter.ts";
import type { View } from "./use-cursor.ts";

function AreaActions({ view: { layer, table } }: { view: View }) {
  const { t } = useTranslation();
  const { frame, layers } = useSheet();
  const { rows } = useSelection(table);
  const row = rows.length === 1 && enclosesArea(table, rows[0]!) ? rows[0]! : null;
  const byBox = (name: string) => (box: PixelBox) => filterByArea(layer.id, areaOfBox(frame, box, name));

  function byFeature({ id }: Layer) {
    const area = areaOfFeature(layer, table, row!);
    if (area.vertices.length > MOST_AREA_VERTICES)
      return showToast({ type: "error", title: t("table.within.tooIntricate", { limit: MOST_AREA_VERTICES }) });
    filterByArea(id, area);
    go({ layer: id });
  }
  function startBox() {
    drawBox(byBox(t("table.within.box")));
    showToast({ type: "info", title: t("table.within.drag") });
  }
  return (
    <>
      <ActionItem
        label={t("table.within.view")}
        icon={Scan}
        run={() => byBox(t("table.within.view"))(workspaceCamera.visibleBox())}
      />
      <ActionItem label={t("table.within.drawBox")} icon={SquareDashed} run={startBox} />
      {row === null ? (
        <ActionItem
          label={t("table.within.feature")}
          icon={Pentagon}
          disabledReason={t("table.within.needsArea")}
          run={() => {}}
        />
      ) : (
        <Menu.ItemGroup maxH="240px" overflowY="auto">
          <Menu.ItemGroupLabel textStyle="caption" color="fg.muted">
            {t("table.within.whichLayer")}
          </Menu.ItemGroupLabel>
          {layers.toReversed().map((each) => (
            <Menu.Item key={each.id} value={each.id} onSelect={() => byFeature(each)}>
              <Pentagon size={16} /> {each.name}
            </Menu.Item>
          ))}
        </Menu.ItemGroup>
      )}
    </>
  );
}

/** Selecting an area makes its layer the active one, so the menu then asks which layer to filter by it. */
export function AreaMenu({ view, active }: { view: View; active: boolean }) {
  const { t } = useTranslation();
  const trigger = (
    <IconButton
      aria-label={t("table.within.title")}
      title={t("table.within.title")}
      variant={active ? "subtle" : "ghost"}
      colorPalette={active ? "accent" : "gray"}
      color={active ? "accent.fg" : "fg.muted"}
    >
      <LandPlot />
    </IconButton>
  );
  return (
    <PopupMenu trigger={trigger}>
      <AreaActions view={view} />
    </PopupMenu>
  );
}
