import { Stack, Text } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { LIMITS } from "#core/contract/limits.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { metresPerUnitOf } from "#core/survey/quality/job.ts";
import { showMoment, spanOf } from "#core/survey/quality/times.ts";
import { columnsHolding } from "#core/survey/steps/bench.ts";
import { depthUnitOf } from "#core/survey/steps/draft-bed.ts";
import { withUnit } from "#src/features/rtk/typed.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { sourceOfFile } from "#src/ui/file-source.ts";
import { FileButton } from "#src/ui/FileButton.tsx";
import { Notes } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import type { FormProps } from "./form.ts";

async function readTide(file: File) {
  const { readTideTable } = await import("#core/formats/tide/read.ts");
  return { ...(await readTideTable(sourceOfFile(file), LIMITS.tideReadings)), name: file.name };
}

const UNITS = {
  metre: 1,
  centimetre: 0.01,
  millimetre: 0.001,
  foot: METRES_PER_UNIT.foot,
  usFoot: METRES_PER_UNIT["us-foot"],
  fathom: 1.8288,
};
const UNIT_NAMES = Object.keys(UNITS) as (keyof typeof UNITS)[];

function UnitField({ label, metres, onChange }: { label: string; metres: number; onChange: (metres: number) => void }) {
  const { t } = useTranslation();
  return (
    <SelectField
      label={label}
      value={UNIT_NAMES.find((name) => Math.abs(UNITS[name] - metres) < 1e-9) ?? "metre"}
      options={UNIT_NAMES.map((name) => [name, t(`rtk.bed.unit.${name}`)])}
      onChange={(name) => onChange(UNITS[name])}
    />
  );
}

function TideFields({ draft: { tide }, bench: { job }, change, field }: FormProps) {
  const { t } = useTranslation();
  const load = useMutation({ mutationFn: readTide });
  const { times } = job.observations;
  const zone = times?.zoneMinutes ?? 0;
  const range = (span: number[], minutes: number) =>
    span.map((time) => <div key={time}>{showMoment(time, minutes)}</div>);
  const levels = tide?.readings.map(([, level]) => level).sort((a, b) => a - b);
  return (
    <>
      <FileButton
        alignSelf="start"
        maxW="full"
        accept=".csv,.txt,.tsv,.dat,.xlsx"
        loading={load.isPending}
        onFile={(file) => load.mutate(file, { onSuccess: (read) => change({ tide: read }) })}
      >
        <Text truncate>{tide?.name || t("rtk.bed.openTide")}</Text>
      </FileButton>
      <Failure error={load.error} />
      {tide ? (
        <>
          <Facts
            rows={[
              [t("rtk.bed.tideTimes"), range([tide.readings[0]![0], tide.readings.at(-1)![0]], tide.zoned ? zone : 0)],
              [t("rtk.bed.soundingTimes"), range((times && spanOf(times, job.points)) ?? [], zone)],
              [t("rtk.bed.levels"), `${levels![0]!.toFixed(3)} – ${levels!.at(-1)!.toFixed(3)}`],
            ]}
          />
          <Notes notes={tide.notes} />
          <UnitField
            label={t("rtk.bed.levelUnit")}
            metres={tide.metresPerUnit ?? metresPerUnitOf(job.space)}
            onChange={(metresPerUnit) => change({ tide: { ...tide, metresPerUnit } })}
          />
          <TextField help={t("rtk.bed.hoursAheadHelp")} {...field("hoursAhead", t("rtk.bed.hoursAhead"))} />
        </>
      ) : (
        <Text textStyle="caption" color="fg.muted">
          {t("rtk.bed.tideHelp")}
        </Text>
      )}
    </>
  );
}

export function BedFields(props: FormProps) {
  const { t } = useTranslation();
  const { draft, bench, change, field } = props;
  const length = (label: string) => withUnit(t, bench.job.space, label);
  const depthColumn = draft.depthColumn ?? columnsHolding(bench, "depth")[0]?.key;
  const columns = bench.columns.map(({ key, name }) => [key, name] as const);
  return (
    <Stack gap="3">
      <SelectField
        label={t("rtk.bed.depths")}
        value={depthColumn ?? ""}
        options={depthColumn ? columns : [["", "—"], ...columns]}
        onChange={(key) => change({ depthColumn: key, depthMetres: undefined })}
      />
      {depthColumn && (
        <UnitField
          label={t("rtk.bed.depthUnit")}
          metres={draft.depthMetres ?? depthUnitOf(bench, depthColumn)}
          onChange={(depthMetres) => change({ depthMetres })}
        />
      )}
      <TextField help={t("rtk.bed.draftHelp")} {...field("draft", length(t("rtk.bed.draft")))} />
      <SelectField
        label={t("rtk.bed.level")}
        value={draft.level}
        options={[
          ["rtk", t("rtk.bed.byRtk")],
          ["tide", t("rtk.bed.byTide")],
        ]}
        onChange={(level) => change({ level })}
      />
      {draft.level === "rtk" ? (
        <TextField help={t("rtk.bed.antennaHelp")} {...field("antenna", length(t("rtk.bed.antenna")))} />
      ) : (
        <TideFields {...props} />
      )}
    </Stack>
  );
}
