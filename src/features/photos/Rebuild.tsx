import { Box, Stack, Text } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { Box as Cube } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { REBUILD_STAGES } from "#core/contract/schemas/photos.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Rebuilding } from "#core/survey/photos/task.ts";
import { lengthDigits } from "#core/survey/quality/wording.ts";
import { textAt } from "#core/survey/text-column.ts";
import { call } from "#src/api/client.ts";
import { formatDate } from "#src/i18n/format.ts";
import { go } from "#src/state/address.ts";
import { rememberVersion } from "#src/state/editing.ts";
import { tableOptions } from "#src/state/layer-data.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { useLayers } from "#src/state/project.ts";
import { attempt, useReply } from "#src/state/server-data.ts";
import { DifferenceTable } from "#src/ui/Differences.tsx";
import { SelectField } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Run } from "#src/ui/Run.tsx";
import { showToast } from "#src/ui/toast.ts";
import { type MeasuredPoint, useMeasuredPoints } from "./points.ts";
import type { OpenTask } from "./use-task.ts";

const WORST_LISTED = 8;

export function openIn3d(taskId: string): void {
  attempt(call("loadModel", { body: { taskId } }), ({ task, cloud }) => {
    go({ drawer: "/rtkmodel", view: "3d" });
    zoomTo(cloud ?? task);
  });
}

/** Measured points that have a known point's name, and two marks or more. */
function controlIn(table: FeatureTable, points: MeasuredPoint[]) {
  const marksOf = new Map(
    points
      .filter(({ record }) => record.marks.length > 1)
      .map(({ feature, record }) => [feature.name.toUpperCase(), record.marks]),
  );
  const control = [];
  for (let row = 0; row < table.count && marksOf.size > 0; row++) {
    const key = textAt(table.names, row).toUpperCase();
    const known = marksOf.has(key) && featureAt(table, row);
    if (!known || known.vertices[0]!.height === null) continue;
    const { north, east, height } = known.vertices[0]!;
    control.push({ name: known.name, north, east, height: height!, marks: marksOf.get(key)! });
    marksOf.delete(key);
  }
  return control;
}

function Residuals({ title, rows }: { title: string; rows: Rebuilding["cameras"] }) {
  const { t } = useTranslation();
  const worst = rows.toSorted((a, b) => Math.hypot(...b.miss) - Math.hypot(...a.miss)).slice(0, WORST_LISTED);
  return (
    rows.length > 0 && (
      <DifferenceTable textStyle="caption" textAlign="end" aria-label={title}>
        <thead>
          <tr>
            <Box as="th" textAlign="start">
              {title}
            </Box>
            {["ΔN", "ΔE", "ΔH"].map((axis) => (
              <Box as="th" key={axis} textAlign="end">
                {axis}
              </Box>
            ))}
          </tr>
        </thead>
        <tbody>
          {worst.map(({ name, miss, isUsed }) => (
            <Box as="tr" key={name} color={isUsed ? undefined : "fg.error"}>
              <Box as="td" textAlign="start" overflowWrap="anywhere">
                {name} {!isUsed && `(${t("photos.rebuild.leftOut")})`}
              </Box>
              {[1, 0, 2].map((axis) => (
                <td key={axis}>{lengthDigits(miss[axis]!, true)}</td>
              ))}
            </Box>
          ))}
        </tbody>
      </DifferenceTable>
    )
  );
}

function Outcome({ open: { layer, task, grid }, rebuilding }: { open: OpenTask; rebuilding: Rebuilding }) {
  const { t } = useTranslation();
  const { madeAt, oriented, tiePoints, reprojection, cameras, control } = rebuilding;
  const unit = grid.system ? `, ${t(`units.symbol.${grid.system.unit}`)}` : "";
  return (
    <Stack gap="2" role="group" aria-label={t("photos.rebuild.last")}>
      <Facts
        rows={[
          [t("photos.rebuild.last"), formatDate(madeAt)],
          [t("photos.rebuild.oriented"), `${oriented} / ${task.photos.length}`],
          [t("photos.rebuild.tiePoints"), t("rtk.number", { number: tiePoints })],
          [t("photos.rebuild.reprojection"), t("photos.pixels", { size: reprojection.toFixed(2) })],
        ]}
      />
      <Residuals title={t("photos.rebuild.control") + unit} rows={control} />
      <Residuals title={t("photos.rebuild.cameras") + unit} rows={cameras} />
      <QuietButton alignSelf="start" onClick={() => openIn3d(layer.id)}>
        <Cube /> {t("photos.openIn3d")}
      </QuietButton>
    </Stack>
  );
}

export function Rebuild({ open }: { open: OpenTask }) {
  const { t } = useTranslation();
  const taskId = open.layer.id;
  const [tools, points] = [useReply("getRebuildTools", undefined as never).data, useMeasuredPoints(open)];
  const running = useQuery({
    queryKey: ["rebuilding", taskId],
    gcTime: 0,
    queryFn: () => call("loadModel", { body: { taskId } }, { quiet: true }),
  });
  const offered = useLayers().data!.filter(
    ({ id, kind }) => kind === "features" && points.every(({ layer }) => layer.id !== id),
  );
  const [knownId, setKnown] = useState("");
  const known = offered.find(({ id }) => id === knownId);
  const table = useQuery({ ...tableOptions((known ?? open.layer).version), enabled: known !== undefined }).data;
  const control = known && table ? controlIn(table, points) : [];
  const body = { taskId, ...(known && { control, system: known.version.placement?.system ?? null }) };
  const stageAt = (progress: number) => Object.entries(REBUILD_STAGES).findLast(([, from]) => progress >= from)![0];
  return (
    <>
      <Text color="fg.muted">{t("photos.rebuild.help")}</Text>
      <SelectField
        label={t("photos.rebuild.known")}
        value={known?.id ?? ""}
        options={[["", t("terrain.area.none")], ...offered.map(({ id, name }) => [id, name] as const)]}
        help={control.length > 0 ? control.map(({ name }) => name).join(", ") : t("photos.rebuild.knownHelp")}
        onChange={setKnown}
      />
      {!known && Boolean(open.task.rebuilding?.control.length) && (
        <Message tone="warning">{t("photos.rebuild.controlAgain")}</Message>
      )}
      {tools?.hasColmap === false && (
        <Message tone="warning" boxed>
          {t("photos.rebuild.install")}
        </Message>
      )}
      {!running.isPending && (
        <Run
          endpoint="rebuildPhotoTask"
          label={t(tools?.hasColmap === false ? "photos.rebuild.needsColmap" : "photos.rebuild.start")}
          request={tools?.hasColmap && (!known || control.length > 0) ? () => body : null}
          earlierFailure={running.data?.failure}
          running={running.data?.rebuilding ?? undefined}
          stageOf={(progress) => t(`photos.rebuild.stage.${stageAt(progress)}`)}
          onDone={() => {
            rememberVersion(open.layer);
            showToast({ type: "success", title: t("photos.rebuild.done", { name: open.layer.name }) });
          }}
        />
      )}
      {open.task.rebuilding && <Outcome open={open} rebuilding={open.task.rebuilding} />}
    </>
  );
}
