import { Box, Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { Crosshair, RefreshCw, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Refusal } from "#core/geodesy/refusal.ts";
import { MEASURED_COLUMNS } from "#core/survey/photos/measured.ts";
import { noteText } from "#src/i18n/notes.ts";
import { go } from "#src/state/address.ts";
import type { Content } from "#src/state/contents.ts";
import { applyEdit, undo } from "#src/state/editing.ts";
import { marking } from "#src/state/photo-tasks.ts";
import { useReadOnly } from "#src/state/project.ts";
import { attempt } from "#src/state/server-data.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty } from "#src/ui/states.tsx";
import { showToast } from "#src/ui/toast.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { featureIn, type MeasuredPoint, takesPoints, useMeasuredPoints } from "./points.ts";
import { fixOf, groundOf, useGrounds } from "./use-fix.ts";
import { type OpenTask, useChoices } from "./use-task.ts";

function reopen(
  { layer, feature: { id, name, code }, record: { marks, surface } }: MeasuredPoint,
  grounds: Content[],
): void {
  marking.send({ type: "reopen", point: { layerId: layer.id, id, name, code }, marks });
  useChoices.setState({
    tab: "measure",
    ...(marks.length === 1 && { surfaceId: groundOf(grounds, surface)?.layer.id ?? "" }),
  });
  go({ photo: marks[0]!.photo }, { replace: true });
}

/** A point whose marks no longer agree stays as it was, and is named. */
function useRecomputing(open: OpenTask, points: MeasuredPoint[]) {
  const { t } = useTranslation();
  const { grounds } = useGrounds(open);
  return useMutation({
    async mutationFn() {
      const left: string[] = [];
      for (const layer of new Set(points.map((point) => point.layer))) {
        const changes = [];
        for (const { feature, record } of points.filter((point) => point.layer === layer)) {
          try {
            if (!takesPoints(open, layer)) throw new Refusal("photos.layerElsewhere");
            const ground = groundOf(grounds, record.surface);
            if (record.surface && !ground) throw new Refusal("photos.surfaceGone", { name: record.surface.name });
            const fix = await fixOf(open, record.marks, ground);
            const doubt = fix.notes.find(({ code }) => /^photos\.marks?Disagree/.test(code));
            if (doubt) throw new Refusal(doubt.code, doubt.params);
            changes.push({ id: feature.id, feature: featureIn(layer, open, feature, record.marks, fix) });
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
            left.push(`${feature.name}: ${noteText(t, error)}`);
          }
        }
        if (changes.length > 0) await applyEdit(layer, changes);
      }
      return left;
    },
  });
}

export function PointsTab({ open }: { open: OpenTask }) {
  const { t } = useTranslation();
  const [points, readOnly, { grounds }] = [useMeasuredPoints(open), useReadOnly(), useGrounds(open)];
  const outdated = points.filter(({ record }) => record.stamp !== open.task.stamp);
  const recomputing = useRecomputing(open, outdated);
  function remove({ layer, feature: { id, name } }: MeasuredPoint) {
    const action = { label: t("common.undo"), onClick: () => void undo() };
    attempt(
      applyEdit(layer, [{ id, feature: null }]),
      (isTaken) => isTaken && showToast({ type: "info", title: t("common.deleted", { name }), action }),
    );
  }
  if (points.length === 0) return <Empty icon={Crosshair} title={t("photos.noPoints")} text={t("photos.help")} />;
  return (
    <>
      {outdated.length > 0 && (
        <Stack px="4" pt="3" gap="2" align="start">
          <Message tone="warning" boxed>
            {t("photos.outdated", { number: outdated.length })}
          </Message>
          <QuietButton
            disabled={readOnly !== null}
            loading={recomputing.isPending}
            onClick={() => recomputing.mutate()}
          >
            <RefreshCw /> {t("photos.recompute")}
          </QuietButton>
          <Failure error={recomputing.error} />
          {recomputing.data?.map((text) => (
            <Message key={text} tone="error">
              {text}
            </Message>
          ))}
        </Stack>
      )}
      <Box as="ul" py="2" aria-label={t("photos.tab.points")}>
        {points.map((point) => {
          const { layer, feature, record } = point;
          const [plan, height] = MEASURED_COLUMNS.map(({ key }) =>
            feature.attributes[key] ? Number(feature.attributes[key]).toFixed(3) : "—",
          );
          const detail = [
            feature.code,
            t("photos.count", { number: record.marks.length }),
            outdated.includes(point) ? t("photos.earlierPoses") : `± ${plan} / ${height}`,
          ];
          return (
            <ListRow
              key={layer.id + feature.id}
              icon={<Crosshair size={16} />}
              title={feature.name}
              detail={detail.filter(Boolean).join(" · ")}
              onOpen={() => reopen(point, grounds)}
            >
              <ToolButton
                icon={Trash2}
                label={t("photos.deletePoint", { name: feature.name })}
                disabledReason={readOnly}
                onClick={() => remove(point)}
              />
            </ListRow>
          );
        })}
      </Box>
    </>
  );
}
