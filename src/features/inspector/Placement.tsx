import { describeShift } from "#core/geodesy/datum-remarks.ts";
import { heightTitle, systemTitle } from "#src/ui/coordinates.ts";
import { Button, Flex, Stack, Text } from "@chakra-ui/react";
import { useEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { describeLanding, landingOf, placesOf } from "#core/formats/placing/landing.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { bulkOf } from "#core/survey/strays.ts";
import { useSystemContext } from "#src/map/use-system-context.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { openDialog } from "#src/state/panels.ts";
import { useLayerReport, useLayers } from "#src/state/project.ts";
import { useWrite } from "#src/state/server-data.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SystemField } from "#src/ui/systems/SystemField.tsx";

/** Where the layer comes down in a system, by the checks that an import makes, beside the project's other layers. */
function useLanding({ id, version }: Layer, system: CoordinateSystem | null) {
  const table = useFeatureTable(version).data;
  const layers = useLayers().data;
  return useMemo(() => {
    if (!table || !system || system.kind === "local") return null;
    if ((system.kind === "geographic") !== (version.coordinates === "geographic")) return null;
    const others =
      layers?.flatMap(({ id: other, version: { footprint } }) => (other !== id && footprint ? [footprint] : [])) ?? [];
    const landing = landingOf(table, system, others);
    return {
      doubt: landing.verdict === "well" ? null : describeLanding(landing, system),
      place: placesOf(bulkOf(table, version.coordinates), system)[0],
    };
  }, [table, layers, id, system, version.coordinates]);
}

export function FixedPlacement({ layer, reason }: { layer: Layer; reason: string }) {
  const { t } = useTranslation();
  const system = layer.version.placement?.system;
  const shift = system && describeShift(system);
  return (
    <Section title={t("systems.title")}>
      <Text>{system ? systemTitle(system) : t("layers.notPlaced")}</Text>
      {system && <Text color="fg.muted">{`${t(`units.name.${system.unit}`)} · ${heightTitle(t, system)}`}</Text>}
      {shift && <Notes notes={[shift]} />}
      <Message tone="info">{reason}</Message>
    </Section>
  );
}

/** Each placement is a version of the layer, so changes gather here until they are applied. */
export function Placement({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const context = useSystemContext();
  const place = useWrite("placeLayer", ["layer"], { quiet: true });
  const source = useLayerReport(layer).data;
  const [draft, setDraft] = useState<CoordinateSystem | null>();
  const { placement, footprint } = layer.version;
  const system = draft === undefined ? (placement?.system ?? null) : draft;
  const landing = useLanding(layer, system);

  // The fields above already show the new values, so the question must not lie below the fold.
  const question = useRef<HTMLDivElement>(null);
  useEffect(() => {
    question.current?.scrollIntoView({ block: "nearest" });
  }, [draft, landing, place.error]);

  function drop() {
    setDraft(undefined);
    place.reset();
  }
  function apply() {
    const onSuccess = (placed: Layer) => {
      drop();
      if (String(placed.version.footprint) !== String(footprint)) zoomTo(layer);
    };
    place.mutate({ params: { id: layer.id }, body: { system } }, { onSuccess });
  }
  function seekFix() {
    drop();
    openDialog({ kind: "import", subject: source!, layer, system });
  }
  // Heights that were converted to the earlier unit would be labelled with the new one.
  const needsReading =
    placement &&
    draft &&
    draft.unit !== placement.system.unit &&
    source?.report?.notes.some(({ code }) => code === "featureHeightsConverted");
  const Apply = landing?.doubt ? QuietButton : Button;
  return (
    <Section title={t("systems.title")}>
      <SystemField
        {...context}
        value={system}
        onChange={setDraft}
        noneLabel={t("layers.notPlacedOption")}
        badge={draft === undefined && placement ? t(`systems.origin.${placement.origin}`) : undefined}
      />
      {landing?.doubt && <Notes notes={[landing.doubt]} boxed />}
      {landing?.doubt && source && <Button onClick={seekFix}>{t("inspector.seekFix")}</Button>}
      <Failure error={place.error} />
      {draft !== undefined && (
        <Stack ref={question} gap="2" scrollMarginBottom="3">
          <Message tone="warning" boxed>
            {t(needsReading ? "inspector.heightsConverted" : "inspector.notApplied")}
          </Message>
          <Text textStyle="caption" color="fg.muted">
            {t("inspector.placeHelp")}{" "}
            {landing?.place &&
              t("inspector.landsAt", { latitude: landing.place[1].toFixed(4), longitude: landing.place[0].toFixed(4) })}
          </Text>
          <Flex gap="2" justify="end" wrap="wrap">
            <QuietButton onClick={drop}>{t("common.cancel")}</QuietButton>
            <Apply loading={place.isPending} onClick={needsReading ? seekFix : apply}>
              {needsReading
                ? t("layers.readAgain")
                : landing?.doubt
                  ? t("inspector.placeAnyway")
                  : t("inspector.place")}
            </Apply>
          </Flex>
        </Stack>
      )}
    </Section>
  );
}
