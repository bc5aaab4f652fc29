import { Box, chakra, Stack, Text } from "@chakra-ui/react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { jobOf, shotAt } from "#core/survey/quality/job.ts";
import { verdictOf } from "#core/survey/quality/verdict.ts";
import { lengthDigits } from "#core/survey/quality/wording.ts";
import { resolveVersion, type VersionContent } from "#core/survey/resolve.ts";
import type { Bench } from "#core/survey/steps/bench.ts";
import { placementAfter } from "#core/survey/steps/chain.ts";
import { planUnits } from "#core/survey/steps/draft.ts";
import { featureName, type Span } from "#core/survey/steps/effect.ts";
import { isConversion } from "#core/survey/steps/step.ts";
import { withUnit } from "#src/features/rtk/typed.ts";
import type { Reviewed } from "#src/features/rtk/WithVerdict.tsx";
import { type Arrow, placerOnMap, useOnMap } from "#src/state/map-review.ts";
import { AXES, rulerOfSystem, showCoordinate } from "#src/ui/coordinates.ts";
import { Notes } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import type { Preview } from "./use-preview.ts";

type Props = Reviewed & { preview: Preview; bench: Bench; content: VersionContent };

const MOST_ARROWS = 400;
/** A verdict of more would hold up the typing. */
const MOST_JUDGED = 20_000;

function spanText(span: Span, perUnit: number): string {
  return [...new Set(span.map((value) => lengthDigits(value * perUnit, true)))].join(" … ");
}

function arrowsOf({ effect: { rows, after, change } }: Preview, { stored, job }: Bench): Arrow[] | null {
  if ([change.north, change.east].flat().every((value) => !value)) return null;
  const [place, stride] = [placerOnMap(job.space.system), Math.ceil(rows.length / MOST_ARROWS)];
  return Array.from(rows.filter((_, at) => at % stride === 0)).flatMap((row): Arrow | [] => {
    const [from, to] = [place(shotAt(stored, row)), place(shotAt(after, row))];
    return from && to ? { from, to, tone: "off" } : [];
  });
}

export function EffectPreview({ verdict, settings, preview, bench, content }: Props) {
  const { t } = useTranslation();
  const { step, steps, effect, notes } = preview;
  const { stored, job, site } = bench;
  const converted = isConversion(step) && step.replaces ? rulerOfSystem(step.to) : null;
  const ruler = converted ?? job.space;
  // Numbers of two systems have no difference that means anything, though their heights may.
  const axes = converted ? (ruler.system?.unit === job.space.system?.unit ? (["height"] as const) : []) : AXES;
  const isWhole = converted !== null;
  useOnMap(
    "arrows",
    useMemo(() => (isWhole ? null : arrowsOf(preview, bench)), [isWhole, preview, bench]),
  );

  const open = useMemo(() => {
    if (stored.count > MOST_JUDGED || verdict.counts.points === 0) return null;
    const system = placementAfter(steps, bench.observed)?.system;
    const next = jobOf(
      resolveVersion({ ...content, steps }),
      system ? rulerOfSystem(system) : verdict.job.space,
      steps,
    );
    return verdictOf(next, settings.tolerances, settings.control).counts.open;
  }, [stored, verdict, steps, bench, content, settings]);

  const per = { ...planUnits(site), height: 1 };
  const changes = axes.flatMap((axis): [string, string][] => {
    const span = effect.change[axis];
    return span ? [[withUnit(t, ruler, t(`units.axis.${axis}`)), spanText(span, per[axis])]] : [];
  });
  const sample = effect.rows.find((row) => !Number.isNaN(shotAt(effect.after, row).height)) ?? effect.rows[0]!;
  return (
    <Stack role="group" aria-label={t("rtk.effect.title")} gap="2" p="3" bg="bg.subtle" rounded="md">
      <Text fontWeight="semibold">{t("rtk.effect.title")}</Text>
      <Facts
        wide
        rows={[
          [t("rtk.effect.reached"), t("rtk.number", { number: effect.rows.length })],
          ...changes,
          ...(open === null ? [] : [[t("rtk.effect.open"), `${verdict.counts.open} → ${open}`] as [string, string]]),
        ]}
      />
      <chakra.table
        w="full"
        textStyle="caption"
        fontVariantNumeric="tabular-nums"
        textAlign="end"
        css={{ "& th": { fontWeight: "normal", color: "fg.muted" } }}
      >
        <thead>
          <tr>
            <Box as="th" textAlign="start" maxW="16" truncate>
              {featureName(stored, sample)}
            </Box>
            <Box as="th" textAlign="end">
              {t("rtk.effect.before")}
            </Box>
            <Box as="th" textAlign="end">
              {t("rtk.effect.after")}
            </Box>
          </tr>
        </thead>
        <tbody>
          {AXES.map((axis) => (
            <tr key={axis}>
              <Box as="th" textAlign="start">
                {t(`units.short.${axis}`)}
              </Box>
              <td>{showCoordinate(job.space, axis, shotAt(stored, sample)[axis])}</td>
              <td>{showCoordinate(ruler, axis, shotAt(effect.after, sample)[axis])}</td>
            </tr>
          ))}
        </tbody>
      </chakra.table>
      <Notes notes={notes} />
    </Stack>
  );
}
