import { Box, Button, Flex, Grid, Stack } from "@chakra-ui/react";
import { ArrowUpDown, GitCompareArrows } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer, LayerVersion } from "#core/contract/schemas/layers.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { compare, MATCHES, type Matching, readingOfBoth } from "#core/survey/compare/compare.ts";
import type { Limits } from "#core/survey/compare/gauge.ts";
import type { Tolerances } from "#core/survey/quality/tolerances.ts";
import { problemText, withUnit } from "#src/features/rtk/typed.ts";
import { useComparison } from "#src/state/comparison.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { useActiveLayer, useLayers } from "#src/state/project.ts";
import { useReviewSettings } from "#src/state/review.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { CheckField, SelectField, TextField } from "#src/ui/fields.tsx";
import { Empty, Loaded, Loading } from "#src/ui/states.tsx";
import { Results } from "./Results.tsx";
import { SideField } from "./SideField.tsx";
import { type Length, useChoices, useCriteria } from "./use-criteria.ts";
import { pickedOf, useSides } from "./use-sides.ts";

type Side = { layer: Layer; version: LayerVersion };

/** More would hold up a page whose user has only opened the tab. */
const MOST_UNASKED = 200_000;

function Compared({ sides, matching, limits }: { sides: [Side, Side]; matching: Matching; limits: Limits | null }) {
  const [{ version: was }, { version: is }] = sides;
  const [before, after] = [useFeatureTable(was), useFeatureTable(is)];
  const comparison = useMemo(() => {
    if (!before.data || !after.data) return null;
    const [earlier, later] = [
      { ...rulerOfLayer(was), table: before.data },
      { ...rulerOfLayer(is), table: after.data },
    ];
    return orRefusal(() => compare(earlier, later, matching));
  }, [was, is, before.data, after.data, matching]);

  if (!comparison) return <Loaded query={before}>{() => <Loaded query={after}>{() => <Loading />}</Loaded>}</Loaded>;
  if (!(comparison instanceof Refusal))
    return limits && <Results comparison={comparison} limits={limits} sides={sides} />;
  return (
    <Box px="4" py="3">
      <Failure error={comparison} />
    </Box>
  );
}

function Comparing({ layers, active, tolerances }: { layers: Layer[]; active: Layer; tolerances: Tolerances }) {
  const { t } = useTranslation();
  const { checked, reference } = useSides(layers, active);
  const [was, is] = [reference.version ?? reference.layer.version, checked.version ?? checked.layer.version];
  const reading = readingOfBoth(rulerOfLayer(was), rulerOfLayer(is));
  const sameBase = was.baseId === is.baseId;
  const { typed, problems, needsRadius, type, limits, matching } = useCriteria(reading, tolerances, sameBase);
  const { by, withRejected } = useChoices();
  const [asked, setAsked] = useState(false);

  const lengthField = (field: Length) => (
    <TextField
      label={withUnit(t, reading, t(`compare.${field}`))}
      inputMode="decimal"
      value={typed[field]}
      error={problemText(t, problems[field], typed[field])}
      onChange={(text) => type(field, text)}
    />
  );
  function outcome() {
    if (!reference.version || !checked.version) return !(reference.error ?? checked.error) && <Loading />;
    if (was.id === is.id)
      return <Empty icon={GitCompareArrows} title={t("compare.same")} text={t("compare.sameHelp")} />;
    if (was.count + is.count > MOST_UNASKED && !asked) {
      return (
        <Empty icon={GitCompareArrows} title={t("compare.large")}>
          <Button onClick={() => setAsked(true)}>{t("compare.start")}</Button>
        </Empty>
      );
    }
    const sides: [Side, Side] = [
      { layer: reference.layer, version: was },
      { layer: checked.layer, version: is },
    ];
    return matching && <Compared sides={sides} matching={matching} limits={limits} />;
  }
  return (
    <>
      <Stack gap="2" px="4" py="3" borderBottomWidth="1px" borderColor="border.muted">
        <SideField
          label={t("compare.checked")}
          side={checked}
          layers={layers}
          onChange={(picked) => {
            useComparison.setState({ checked: picked });
            if (picked.layerId !== checked.layer.id) zoomTo(layers.find(({ id }) => id === picked.layerId)!);
          }}
        />
        <SideField
          label={t("compare.reference")}
          side={reference}
          layers={layers}
          onChange={(picked) => useComparison.setState({ reference: picked })}
        />
        <Grid templateColumns="repeat(2, minmax(0, 1fr))" gap="2" alignItems="start">
          {lengthField("horizontal")}
          {lengthField("vertical")}
          {!sameBase && (
            <Box gridColumn={needsRadius ? undefined : "span 2"}>
              <SelectField
                label={t("compare.pairing")}
                value={by}
                options={MATCHES.map((each) => [each, t(`compare.by.${each}`)])}
                onChange={(chosen) => useChoices.setState({ by: chosen })}
              />
            </Box>
          )}
          {needsRadius && lengthField("radius")}
        </Grid>
        <Flex justify="space-between" align="center" gap="2">
          <CheckField
            label={t("compare.withRejected")}
            checked={withRejected}
            onChange={(chosen) => useChoices.setState({ withRejected: chosen })}
          />
          <ToolButton
            icon={ArrowUpDown}
            label={t("compare.swap")}
            onClick={() => useComparison.setState({ checked: pickedOf(reference), reference: pickedOf(checked) })}
          />
        </Flex>
        <Failure error={reference.error ?? checked.error} />
      </Stack>
      {outcome()}
    </>
  );
}

export default function CompareTab() {
  const { t } = useTranslation();
  const [active, settings] = [useActiveLayer(), useReviewSettings()];
  return (
    <Loaded query={useLayers()}>
      {(layers) =>
        active ? (
          <Loaded query={settings}>
            {({ tolerances }) => <Comparing layers={layers} active={active} tolerances={tolerances} />}
          </Loaded>
        ) : (
          <Empty icon={GitCompareArrows} title={t("compare.same")} text={t("compare.sameHelp")} />
        )
      }
    </Loaded>
  );
}
