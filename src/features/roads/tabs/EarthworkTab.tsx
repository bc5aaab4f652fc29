import { Box, Flex, Grid, Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { Download, Layers, Mountain } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { earthworkTable, slopeStakes } from "#core/formats/reports/earthwork-table.ts";
import { spreadsheetText } from "#core/formats/reports/spreadsheet.ts";
import { volumeUnitOf } from "#core/formats/reports/volume-report.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { earthworkOf } from "#core/survey/road/earthwork.ts";
import { saveBlob } from "#src/api/download.ts";
import { StationField } from "#src/features/roads/StationField.tsx";
import { useFields } from "#src/features/roads/use-fields.ts";
import { useGround } from "#src/features/roads/use-ground.ts";
import { type OpenRoad, useSay } from "#src/features/roads/use-road.ts";
import { moveCursor } from "#src/features/roads/view.ts";
import { go } from "#src/state/address.ts";
import { createLayer } from "#src/state/editing.ts";
import { useProject } from "#src/state/project.ts";
import { DifferenceTable } from "#src/ui/Differences.tsx";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty } from "#src/ui/states.tsx";
import { showToast } from "#src/ui/toast.ts";
import { useSettled } from "#src/ui/use-settled.ts";
import { AuditNotice } from "./Findings.tsx";

const ROWS_SHOWN = 300;

function Result({
  open: { info, design, readOnly },
  result,
  depth,
}: {
  open: OpenRoad;
  result: ReturnType<typeof earthworkOf>;
  depth: number;
}) {
  const { t } = useTranslation();
  const [say, project] = [useSay(), useProject().data];
  const { mark, factor } = volumeUnitOf(design.unit);
  const cubic = t(`notes.terrain.unit.${mark}`);
  const digits = (volume: number) => (Number.isNaN(volume) ? "—" : (volume * factor).toFixed(1));
  const { fields, data } = earthworkTable(design, result.rows, depth, say);
  const save = () =>
    saveBlob(
      new Blob([spreadsheetText(fields, data)], { type: "text/csv" }),
      `${info.name} - ${say("file.earthwork")}.csv`,
    );
  const name = `${info.name} - ${say("file.slopeStakes")}`;
  const staking = useMutation({
    mutationFn: () =>
      createLayer(
        { projectId: project!.id, name, system: design.road.system, features: slopeStakes(design, result.rows) },
        { quiet: true },
      ),
    onSuccess: () => showToast({ type: "success", title: t("roads.export.layerMade", { name }) }),
  });
  return (
    <Stack gap="2" role="group" aria-label={t("roads.result")}>
      <Facts
        rows={(
          [
            ["cut", result.cut],
            ["fill", result.fill],
            ["net", result.cut - result.fill],
          ] as const
        ).map(([key, volume]) => [`${t(`notes.terrain.heading.${key}`)}, ${cubic}`, <b key={key}>{digits(volume)}</b>])}
      />
      {result.unknown > 0 && (
        <Message tone="warning" boxed>
          {t("roads.earthwork.unknown", { length: `${result.unknown.toFixed(1)} ${t(`units.symbol.${design.unit}`)}` })}
        </Message>
      )}
      <Flex gap="2" wrap="wrap">
        <QuietButton onClick={save}>
          <Download /> CSV
        </QuietButton>
        {project && !readOnly && (
          <QuietButton loading={staking.isPending} onClick={() => staking.mutate()}>
            <Layers /> {t("roads.earthwork.stakes")}
          </QuietButton>
        )}
      </Flex>
      <Failure error={staking.error} />
      <DifferenceTable textStyle="caption" textAlign="end">
        <thead>
          <tr>
            <Box as="th" textAlign="start">
              {say("heading.station")}
            </Box>
            {["cut", "fill"].map((key) => (
              <Box as="th" key={key} textAlign="end">{`${t(`notes.terrain.heading.${key}`)}, ${cubic}`}</Box>
            ))}
          </tr>
        </thead>
        <tbody>
          {result.rows.slice(0, ROWS_SHOWN).map(({ along, station, cut, fill }) => (
            <tr key={along} onPointerEnter={() => moveCursor(along)}>
              <Box as="td" textAlign="start">
                {design.chainage.write(station)}
              </Box>
              <td>{digits(cut)}</td>
              <td>{digits(fill)}</td>
            </tr>
          ))}
        </tbody>
      </DifferenceTable>
      <Message tone="info">{t("roads.earthwork.method")}</Message>
    </Stack>
  );
}

export function EarthworkTab({ open }: { open: OpenRoad }) {
  const { t } = useTranslation();
  const fields = useFields(open);
  const { surfaces, tin, notes, error } = useGround(open);
  const [interval, depth, from, to] = [
    fields.length("interval", 0.1),
    fields.length("depth", 0, 0),
    fields.station("from"),
    fields.station("to"),
  ];
  const isRead = !Number.isNaN(interval.value + depth.value) && from.value !== null && to.value !== null;
  const design = useSettled(open.design);
  const asked = useSettled(
    isRead && JSON.stringify({ interval: interval.value, depth: depth.value, from: from.value, to: to.value }),
  );
  const result = useMemo(() => {
    const order = asked && JSON.parse(asked);
    return tin && order && !design.blocked ? orRefusal(() => earthworkOf(design, tin, order, order.depth)) : null;
  }, [design, tin, asked]);
  if (surfaces.length === 0) {
    return (
      <Empty icon={Mountain} title={t("terrain.volume.empty")} text={t("roads.earthwork.emptyHelp")}>
        <QuietButton onClick={() => go({ drawer: "/rtkmodel" })}>{t("workspace.drawer.terrain")}</QuietButton>
      </Empty>
    );
  }
  return (
    <>
      <AuditNotice design={open.design} />
      <Stack gap="3" px="4" py="3">
        <SelectField
          label={t("roads.earthwork.ground")}
          value={surfaces.some(({ id }) => id === fields.forms.ground) ? fields.forms.ground : ""}
          options={[["", t("roads.earthwork.chooseGround")], ...surfaces.map(({ id, name }) => [id, name] as const)]}
          onChange={(ground) => fields.type({ ground })}
        />
        <Grid templateColumns="repeat(2, minmax(0, 1fr))" gap="2" alignItems="start">
          <TextField {...interval.field} inputMode="decimal" />
          <TextField {...depth.field} inputMode="decimal" />
          <StationField read={from} design={open.design} usual={0} />
          <StationField read={to} design={open.design} usual={open.design.length} />
        </Grid>
        <Notes notes={notes} />
        <Failure error={error ?? (result instanceof Refusal ? result : null)} />
        {isRead && result && !(result instanceof Refusal) && (
          <Result open={{ ...open, design }} result={result} depth={depth.value} />
        )}
      </Stack>
    </>
  );
}
