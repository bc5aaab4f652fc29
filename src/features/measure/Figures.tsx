import { Box, Flex } from "@chakra-ui/react";
import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import { formatAzimuth, type Leg, type Measurement, slopeOf } from "#core/survey/measure.ts";
import type { Mark } from "#machines/measure/measure-machine.ts";
import { Message } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";

function signed(value: number | null, places = 3): string {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return value?.toLocaleString("en", { ...digits, useGrouping: false, signDisplay: "exceptZero" }) ?? "—";
}

const TABLE_LOOK = {
  "& th": { color: "fg.muted", fontWeight: "normal" },
  "& :is(th, td)": { textAlign: "end", ps: "2", py: "1", borderTopWidth: "1px", whiteSpace: "nowrap" },
  "& :is(th, td):first-of-type": { textAlign: "start", ps: "0", whiteSpace: "normal", overflowWrap: "anywhere" },
  "& [data-slope] td": { borderTopWidth: "0", pt: "0", color: "fg.muted" },
} as const;

function SlopeRow({ leg }: { leg: Leg }) {
  const { t } = useTranslation();
  const slope = slopeOf(leg);
  if (!slope) return null;
  const { distance, degrees, percent, run } = slope;
  const grades = [
    `${signed(degrees)}°`,
    percent !== null && `${signed(percent, 2)} %`,
    run && `1:${run.toFixed(run < 100 ? 2 : 0)}`,
  ];
  return (
    <tr data-slope>
      <td colSpan={4}>
        <Flex wrap="wrap" justify="space-between" columnGap="2">
          <span>{`${t("measure.slope")} ${distance.toFixed(3)} `}</span>
          <Box as="bdi" ms="auto">
            {grades.filter(Boolean).join(" · ")}
          </Box>
        </Flex>
      </td>
    </tr>
  );
}

export function Figures({ marks, figures, unit }: { marks: Mark[]; figures: Measurement; unit: string }) {
  const { t } = useTranslation();
  const { legs, length, rise, closed, trueLength } = figures;
  const nameOf = (i: number) => marks[i]!.snappedTo || `(${i + 1})`;
  const totals: [string, string][] = [[`${t("measure.total")}, ${unit}`, length.toFixed(3)]];
  if (legs.length > 1) totals.push([`${t("measure.totalRise")}, ${unit}`, signed(rise)]);
  if (closed) {
    totals.push([`${t("measure.perimeter")}, ${unit}`, closed.perimeter.toFixed(3)]);
    totals.push([`${t("measure.area")}, ${unit}²`, closed.area?.toFixed(2) ?? t("measure.crossed")]);
  }
  return (
    <>
      <Facts rows={totals} wide />
      {trueLength !== null && (
        <Message tone="warning" boxed>
          {t("measure.distorted", { length: `${trueLength.toFixed(2)} ${unit}` })}
        </Message>
      )}
      <Box as="table" w="full" textStyle="caption" fontVariantNumeric="tabular-nums" css={TABLE_LOOK}>
        <thead>
          <tr>
            <th>{t("measure.leg")}</th>
            <th>{`${t("measure.length")}, ${unit}`}</th>
            <th>{t("measure.azimuth")}</th>
            <th>{`ΔH, ${unit}`}</th>
          </tr>
        </thead>
        <tbody>
          {legs.map((leg, i) => (
            <Fragment key={i}>
              <tr>
                <td>{`${nameOf(i)} → ${nameOf(i + 1)}`}</td>
                <td>{leg.length.toFixed(3)}</td>
                <td>{leg.azimuth === null ? "—" : formatAzimuth(leg.azimuth)}</td>
                <td>{signed(leg.rise)}</td>
              </tr>
              <SlopeRow leg={leg} />
            </Fragment>
          ))}
        </tbody>
      </Box>
    </>
  );
}
