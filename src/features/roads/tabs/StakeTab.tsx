import { Grid, Text } from "@chakra-ui/react";
import { Copy } from "lucide-react";
import { type ClipboardEvent, useEffect, useEffectEvent, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { sameCoordinates } from "#core/geodesy/known-systems.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { splitPasted } from "#core/survey/drawing/typed-numbers.ts";
import { lengthDigits } from "#core/survey/quality/wording.ts";
import { angleText } from "#core/survey/road/audit.ts";
import type { Design } from "#core/survey/road/design.ts";
import { type Heights, locate, type Stake, stakeAt } from "#core/survey/road/stake.ts";
import { isBorrowed } from "#core/survey/road/stake-list.ts";
import { HeightFields, useHeights } from "#src/features/roads/HeightFields.tsx";
import { useReveal } from "#src/features/roads/placing.ts";
import { StationField } from "#src/features/roads/StationField.tsx";
import { type Fields, useFields } from "#src/features/roads/use-fields.ts";
import { type OpenRoad, useSay } from "#src/features/roads/use-road.ts";
import { useView } from "#src/features/roads/view.ts";
import { useProject } from "#src/state/project.ts";
import { rulerOfSystem, showCoordinate, systemTitle } from "#src/ui/coordinates.ts";
import { copyText } from "#src/ui/copy.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Facts, Section } from "#src/ui/Panel.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useSettled } from "#src/ui/use-settled.ts";
import { useTransform } from "#src/ui/use-transform.ts";
import { AuditNotice } from "./Findings.tsx";

function Result({ open: { design }, stake, inUnit }: { open: OpenRoad; stake: Stake; inUnit: Fields["inUnit"] }) {
  const { t } = useTranslation();
  const say = useSay();
  const { along, offset, north, east, height, basis, elevation, azimuth } = stake;
  const [own, project] = [design.road.system, useProject().data?.system];
  const other = own && project && !sameCoordinates(own, project) ? project : null;
  const carried = useTransform(own, other)?.point({ north, east, height: null });
  const numbers = [north, east, height].map((value) => (value === null ? "" : lengthDigits(value)));
  const side = lengthDigits(offset) === "0.000" ? "" : ` (${say(offset < 0 ? "word.left" : "word.right")})`;
  const copy = (
    <ToolButton
      icon={Copy}
      my="-2"
      label={t("roads.copyPosition")}
      onClick={() => copyText(numbers.join("\t").trim())}
    />
  );
  return (
    <Section role="status" aria-label={t("roads.result")} title={t("roads.result")} action={copy}>
      <Facts
        rows={[
          [say("heading.station"), design.chainage.textAt(along)],
          [inUnit(say("heading.offset")), lengthDigits(offset) + side],
          [inUnit(say("heading.north")), <b key="north">{numbers[0]}</b>],
          [inUnit(say("heading.east")), <b key="east">{numbers[1]}</b>],
          [
            inUnit(isBorrowed(stake) ? t("roads.centreHeight") : t("roads.designHeight")),
            <b key="height">{numbers[2] || "—"}</b>,
          ],
          [say("heading.basis"), say(`basis.${basis}`)],
          [inUnit(t("roads.profileHeight")), elevation === null ? "—" : lengthDigits(elevation)],
          [say("heading.azimuth"), angleText(azimuth)],
        ]}
      />
      {other && (
        <Message tone="warning" boxed>
          {t("roads.ownSystem", { own: systemTitle(own!), other: systemTitle(other) })}
          {carried &&
            ` ${(["north", "east"] as const).map((axis) => `${t(`units.short.${axis}`)} ${showCoordinate(rulerOfSystem(other), axis, carried[axis])}`).join(", ")}`}
        </Message>
      )}
      {isBorrowed(stake) && <Message tone="warning">{t("roads.borrowed")}</Message>}
    </Section>
  );
}

/** To a distance along the road and an offset, or else to a north and an east. */
function useAnswer(design: Design, heights: Heights | null, byStation: boolean, first: number, second: number) {
  return useMemo(() => {
    if (!heights || Number.isNaN(first + second)) return null;
    if (byStation) return stakeAt(design, first, second, heights);
    const spot = { north: first, east: second };
    return orRefusal(() => {
      const { along, offset } = locate(design, spot);
      return { ...stakeAt(design, along, offset, heights), ...spot };
    });
  }, [design, heights, byStation, first, second]);
}

function Staking({ open }: { open: OpenRoad }) {
  const { t } = useTranslation();
  const { design, road } = open;
  const fields = useFields(open);
  const { forms, type } = fields;
  const chosen = useHeights(open, fields);
  const { heights } = chosen;
  const [station, offset, north, east] = [
    fields.station("station"),
    fields.offset("offset"),
    fields.length("north"),
    fields.length("east"),
  ];
  const byStation = forms.asked === "station";
  const along = station.value ? design.chainage.along(station.value) : NaN;
  const found = useAnswer(
    design,
    heights,
    byStation,
    ...(byStation ? ([along, offset.value] as const) : ([north.value, east.value] as const)),
  );
  const stake = found instanceof Refusal ? null : found;

  useEffect(() => {
    useView.setState(stake ? { pin: stake, cursor: stake.along } : { pin: null });
    return () => useView.setState({ pin: null });
  }, [stake]);
  const settled = useSettled(stake, 500);
  const reveal = useEffectEvent(useReveal(road.system));
  useEffect(() => {
    if (stake && settled === stake) reveal(stake);
  }, [stake, settled]);

  /** The pair that is not in use shows nothing, so that it is never taken for the answer. */
  function asking(asked: typeof forms.asked, { field }: { field: typeof offset.field }) {
    const onChange = (text: string) => {
      if (forms.asked !== asked)
        type(asked === "station" ? { asked, station: "", offset: "" } : { asked, north: "", east: "" });
      field.onChange(text);
    };
    return { ...field, ...(forms.asked !== asked && { value: "", error: undefined }), onChange };
  }
  function pastePosition(event: ClipboardEvent) {
    const [pastedNorth, pastedEast] = splitPasted(event.clipboardData.getData("text/plain")) ?? [];
    if (pastedEast === undefined) return;
    event.preventDefault();
    type({ asked: "position", north: pastedNorth, east: pastedEast });
  }

  const result = stake && <Result open={open} stake={stake} inUnit={fields.inUnit} />;
  return (
    <>
      <Section title={t("roads.fromStation")}>
        <Grid templateColumns="minmax(0, 3fr) minmax(0, 2fr)" gap="2" alignItems="start">
          <StationField
            read={{ ...station, field: asking("station", station), choices: byStation ? station.choices : [] }}
            design={design}
            usual={0}
          />
          <TextField {...asking("station", offset)} placeholder="-3.5" dir="ltr" title={t("roads.offsetHelp")} />
        </Grid>
      </Section>
      {byStation && result}
      <Section title={t("roads.fromPosition")}>
        <Grid templateColumns="repeat(2, minmax(0, 1fr))" gap="2" alignItems="start">
          <TextField {...asking("position", north)} inputMode="decimal" onPaste={pastePosition} />
          <TextField {...asking("position", east)} inputMode="decimal" />
        </Grid>
        <Text textStyle="caption" color="fg.muted">
          {t("roads.clickHelp")}
        </Text>
        <Failure error={found instanceof Refusal ? found : null} />
      </Section>
      {!byStation && result}
      <Section title={t("roads.heights.title")}>
        <HeightFields open={open} fields={fields} chosen={chosen} />
      </Section>
    </>
  );
}

export function StakeTab({ open }: { open: OpenRoad }) {
  return (
    <>
      <AuditNotice design={open.design} />
      {!open.design.blocked && <Staking open={open} />}
    </>
  );
}
