import { Button, Flex, Stack, Text } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { Spline } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { flattenArcs } from "#core/survey/arcs.ts";
import { takeRows } from "#core/survey/feature-table.ts";
import { partsAt } from "#core/survey/surface/linework.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { tableOptions } from "#src/state/layer-data.ts";
import { placerOnMap } from "#src/state/map-review.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { useSectionLine, useTraced, useTracing } from "#src/state/scene.ts";
import { useSelection } from "#src/state/selection.ts";
import { TextField } from "#src/ui/fields.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { stopTracing, trace, useTerrainDrawer } from "#src/state/terrain-drawer.ts";
import { numberTyped } from "./use-numbers.ts";

const MOST_CORNERS = 500;

export function SectionTab() {
  const { t } = useTranslation();
  const [{ ruler }, { version }, marks] = [useSheet(), useActiveLayer()!, useTraced()];
  const { purpose, width } = useTerrainDrawer();
  const isDrawing = useTracing() && purpose === "section";
  useEffect(() => {
    if (isDrawing && marks.length > 1) useSectionLine.setState({ line: marks.map(({ at }) => at) });
  }, [isDrawing, marks]);

  const table = useQuery({ ...tableOptions(version), enabled: false }).data;
  const { rows } = useSelection(table);
  const tolerance = version.coordinates === "grid" ? 0.01 : 1e-7;
  const path =
    table && rows.length === 1
      ? partsAt(flattenArcs(takeRows(table, rows), tolerance, version.coordinates), 0)[0]?.[0]
      : undefined;
  function takeSelected() {
    stopTracing();
    useSectionLine.setState({
      line: path!
        .flatMap(placerOnMap(version.placement?.system ?? null))
        .flatMap((spot) => (spot ? [[spot.east, spot.north]] : [])),
    });
  }
  const unit = ruler.geographic ? "metre" : ruler.system?.unit;
  return (
    <Stack px="4" py="3" gap="3">
      <Text color="fg.muted">{t("terrain.section.help")}</Text>
      <Flex gap="2" wrap="wrap">
        <Button onClick={() => (isDrawing ? stopTracing() : trace("section"))}>
          <Spline /> {isDrawing ? t("terrain.section.done") : t("terrain.section.draw")}
        </Button>
        <QuietButton
          disabled={!path || path.length > MOST_CORNERS}
          title={t("terrain.section.selectHelp")}
          onClick={takeSelected}
        >
          {t("terrain.section.selected")}
        </QuietButton>
      </Flex>
      <TextField
        label={`${t("terrain.field.width")}, ${t(`units.symbol.${unit ?? "unknown"}`)}`}
        value={width}
        inputMode="decimal"
        help={t("terrain.section.widthHelp")}
        error={numberTyped(width, unit) > 0 ? undefined : t("roads.atLeast", { least: 0.001 })}
        onChange={(typed) => useTerrainDrawer.setState({ width: typed })}
      />
    </Stack>
  );
}
