import { Box, chakra, Flex, Stack, Text } from "@chakra-ui/react";
import { Download } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer, LayerVersion } from "#core/contract/schemas/layers.ts";
import { comparisonCsv } from "#core/formats/reports/comparison-csv.ts";
import type { Comparison, Difference } from "#core/survey/compare/compare.ts";
import type { Limits } from "#core/survey/compare/gauge.ts";
import { judge, type Outcome, OUTCOMES } from "#core/survey/compare/judge.ts";
import { saveBlob } from "#src/api/download.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { toMap } from "#src/map/frame.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { isOnEarth, useMapFocus } from "#src/state/map-focus.ts";
import { placerOnMap, useOnMap } from "#src/state/map-review.ts";
import { DifferenceTable, NameHeading, OffsetCells, OffsetHeadings } from "#src/ui/Differences.tsx";
import { FilterChip } from "#src/ui/FilterChip.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { arrowsOf } from "./arrows.ts";
import { headlineOf, nameOf } from "./headline.ts";

interface Props {
  comparison: Comparison;
  limits: Limits;
  /** The reference, and what is checked. */
  sides: { layer: Layer; version: LayerVersion }[];
}

const PAGE = 100;

export function Results({ comparison: { reading, differences, notes }, limits, sides }: Props) {
  const { t } = useTranslation();
  const { frame } = useSheet();
  const [wanted, setWanted] = useState<Outcome | null>(null);
  const [shown, setShown] = useState(PAGE);
  const [picked, pick] = useState<Difference>();
  const judged = useMemo(() => judge(differences, limits), [differences, limits]);
  const only = wanted && judged[wanted].length > 0 ? wanted : null;
  const outcomes = useMemo(() => (only ? [only] : OUTCOMES), [only]);
  const { system } = reading;
  // The map is in the active layer's frame, which need not be that of what is compared.
  const isOnMap = (frame.kind === "earth") === isOnEarth({ placement: system && { system, origin: "user" } });
  useOnMap(
    "arrows",
    useMemo(() => (isOnMap ? arrowsOf(t, judged, outcomes, reading) : null), [isOnMap, t, judged, outcomes, reading]),
  );

  function show(difference: Difference) {
    pick(difference);
    const spot = isOnMap && placerOnMap(system)((difference.after ?? difference.before)!);
    if (!spot) return;
    useMapFocus.setState({ marker: [spot.east, spot.north] });
    workspaceCamera.show(toMap(frame, [spot.east, spot.north]));
  }
  function save() {
    const unit = system && t(`units.symbol.${system.unit}`);
    const text = comparisonCsv(
      judged,
      limits,
      reading,
      (key, params) => t(`notes.comparison.${key}`, { ...params }),
      unit,
    );
    const [reference, checked] = sides.map(({ layer, version }) => `${layer.name} v${version.number}`);
    saveBlob(new Blob([text], { type: "text/csv" }), `${t("compare.fileName", { checked, reference })}.csv`);
  }
  const rows = outcomes.flatMap((outcome) => judged[outcome].slice(0, shown).map((each) => [outcome, each] as const));
  const total = only ? judged[only].length : differences.length;
  const isClean = differences.length > 0 && judged.within.length === differences.length;
  return (
    <Stack gap="2" px="4" py="3">
      <div role="status">
        <Message tone={isClean ? "success" : "warning"} boxed>
          <Text fontWeight="semibold">{headlineOf(t, judged, limits, reading)}</Text>
        </Message>
      </div>
      <Notes notes={notes} />
      <Flex role="group" aria-label={t("compare.filter")} wrap="wrap" mx="-1.5">
        {OUTCOMES.filter((outcome) => judged[outcome].length > 0).map((outcome) => (
          <FilterChip key={outcome} isOn={only === outcome} onChange={(isOn) => setWanted(isOn ? outcome : null)}>
            {t(`notes.comparison.outcome.${outcome}`)} <b>{t("rtk.number", { number: judged[outcome].length })}</b>
          </FilterChip>
        ))}
      </Flex>
      {total > 0 && (
        <>
          <QuietButton alignSelf="start" onClick={save}>
            <Download /> {t("compare.export")}
          </QuietButton>
          <Box overflowX="auto" mx="-1">
            <DifferenceTable aria-label={t("compare.table")} textStyle="caption">
              <thead>
                <tr>
                  <NameHeading reading={reading} />
                  <OffsetHeadings />
                </tr>
              </thead>
              <tbody>
                {rows.slice(0, shown).map(([outcome, difference], at) => (
                  <chakra.tr
                    key={at}
                    cursor="pointer"
                    bg={picked === difference ? "accent.subtle" : undefined}
                    _hover={{ bg: picked === difference ? "accent.subtle" : "bg.subtle" }}
                    onClick={() => show(difference)}
                  >
                    <Box as="th" textAlign="start" fontWeight="medium">
                      <chakra.button
                        type="button"
                        display="block"
                        maxW="24"
                        minH={{ base: "9", sm: "5" }}
                        truncate
                        cursor="pointer"
                        focusVisibleRing="outside"
                        title={nameOf(difference)}
                      >
                        {nameOf(difference)}
                      </chakra.button>
                    </Box>
                    {difference.offset ? (
                      <OffsetCells offset={difference.offset} reading={reading} limits={limits} />
                    ) : (
                      <chakra.td colSpan={4} textAlign="end" color="fg.muted">
                        {t(`notes.comparison.outcome.${outcome}`)}
                      </chakra.td>
                    )}
                  </chakra.tr>
                ))}
              </tbody>
            </DifferenceTable>
          </Box>
        </>
      )}
      {total > shown && <QuietButton onClick={() => setShown(shown + 4 * PAGE)}>{t("common.showMore")}</QuietButton>}
    </Stack>
  );
}
