import { Flex, Grid, Stack } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { type Anchor, shiftBetween } from "#core/survey/steps/anchors.ts";
import { tiedAnchors } from "#core/survey/steps/draft-step.ts";
import { type StepDraft, TYPED } from "#core/survey/steps/draft.ts";
import { withUnit } from "#src/features/rtk/typed.ts";
import { AXES, axisTitle } from "#src/ui/coordinates.ts";
import { CheckField, SelectField, TextField } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import type { FormProps } from "./form.ts";

type Props = FormProps & { anchors: Anchor[] };

function Tie({ draft, bench: { job }, change, field, anchors, tie }: Props & { tie: NonNullable<StepDraft["tie"]> }) {
  const { t } = useTranslation();
  const { from, to } = tiedAnchors(tie, anchors);
  if (!from) return <Message tone="info">{t("rtk.shift.pickShot")}</Message>;
  const option = ({ key, name, kind }: Anchor) =>
    [key, kind === "base" ? name : t(`rtk.shift.anchor.${kind}`, { name })] as const;
  const targets = anchors.filter(({ key }) => key !== from.key);
  return (
    <>
      <SelectField
        label={t("rtk.shift.from")}
        help={t("rtk.shift.fromHelp")}
        value={from.key}
        options={anchors.filter(({ kind }) => kind !== "control").map(option)}
        onChange={(key) => change({ tie: { from: key, to: "" } })}
      />
      <SelectField
        label={t("rtk.shift.to")}
        value={to?.key ?? TYPED}
        options={[
          [TYPED, t("rtk.shift.typedPoint")],
          ...targets.sort((a, b) => option(a)[1].localeCompare(option(b)[1], undefined, { numeric: true })).map(option),
        ]}
        onChange={(key) => change({ tie: { from: from.key, to: key } })}
      />
      {!to && (
        <Grid templateColumns="1fr 1fr" gap="2" alignItems="start">
          <TextField {...field("knownNorth", axisTitle(t, job.space, "north"))} />
          <TextField {...field("knownEast", axisTitle(t, job.space, "east"))} />
          <TextField {...field("knownHeight", axisTitle(t, job.space, "height"))} />
        </Grid>
      )}
      <Flex gap="4" wrap="wrap">
        <CheckField
          label={t("rtk.shift.inPlan")}
          checked={draft.inPlan}
          onChange={(inPlan) => change({ inPlan, inHeight: true })}
        />
        <CheckField
          label={t("rtk.shift.inHeight")}
          checked={draft.inHeight}
          onChange={(inHeight) => change({ inHeight, inPlan: true })}
        />
      </Flex>
      {to && draft.inHeight && Number.isNaN(shiftBetween(job, from, to).height) && (
        <Message tone="warning">{t("rtk.shift.noHeights")}</Message>
      )}
      {!to && from.kind === "base" && draft.inHeight && <Message tone="info">{t("rtk.shift.baseHeight")}</Message>}
    </>
  );
}

export function ShiftFields(props: Props) {
  const { t } = useTranslation();
  const { draft, bench, change, field } = props;
  return (
    <Stack gap="3">
      <SelectField
        label={t("rtk.shift.by")}
        value={draft.tie ? "tie" : "lengths"}
        options={[
          ["tie", t("rtk.shift.byTie")],
          ["lengths", t("rtk.shift.byLengths")],
        ]}
        onChange={(by) => change({ tie: by === "tie" ? { from: "", to: "" } : null })}
      />
      {draft.tie ? (
        <Tie {...props} tie={draft.tie} />
      ) : (
        <Grid templateColumns="repeat(3, 1fr)" gap="2" alignItems="start">
          {AXES.map((axis) => (
            <TextField
              key={axis}
              placeholder="0"
              {...field(axis, withUnit(t, bench.job.space, t(`units.axis.${axis}`)))}
            />
          ))}
        </Grid>
      )}
    </Stack>
  );
}
