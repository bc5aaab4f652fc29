import { Box, Flex, Stack, Text } from "@chakra-ui/react";
import { Eraser, Undo2, X } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { formatAzimuth, measure, type Measurement } from "#core/survey/measure.ts";
import type { Mark } from "#machines/measure/measure-machine.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { measuring, useMarks } from "#src/state/measuring.ts";
import { systemTitle } from "#src/ui/coordinates.ts";
import { Message } from "#src/ui/notes.tsx";
import { Facts, Panel } from "#src/ui/Panel.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";

const signed = new Intl.NumberFormat("en", { minimumFractionDigits: 3, useGrouping: false, signDisplay: "exceptZero" });
const riseText = (rise: number | null) => (rise === null ? "—" : signed.format(rise));

function Figures({ marks, figures, unit }: { marks: Mark[]; figures: Measurement; unit: string }) {
  const { t } = useTranslation();
  const { legs, length, rise, closed, trueLength } = figures;
  const nameOf = (i: number) => marks[i]!.snappedTo || `(${i + 1})`;
  const totals: [string, string][] = [[`${t("measure.total")}, ${unit}`, length.toFixed(3)]];
  if (legs.length > 1) totals.push([`${t("measure.totalRise")}, ${unit}`, riseText(rise)]);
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
      <Box
        as="table"
        w="full"
        textStyle="caption"
        fontVariantNumeric="tabular-nums"
        css={{
          "& th": { color: "fg.muted", fontWeight: "normal" },
          "& :is(th, td)": { textAlign: "end", ps: "2", py: "1", borderTopWidth: "1px", whiteSpace: "nowrap" },
          "& :is(th, td):first-of-type": {
            textAlign: "start",
            ps: "0",
            whiteSpace: "normal",
            overflowWrap: "anywhere",
          },
        }}
      >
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
            <tr key={i}>
              <td>{`${nameOf(i)} → ${nameOf(i + 1)}`}</td>
              <td>{leg.length.toFixed(3)}</td>
              <td>{leg.azimuth === null ? "—" : formatAzimuth(leg.azimuth)}</td>
              <td>{riseText(leg.rise)}</td>
            </tr>
          ))}
        </tbody>
      </Box>
    </>
  );
}

/** It takes the inspector's place while the tool is out. */
export function MeasurePanel() {
  const { t } = useTranslation();
  const marks = useMarks();
  const { system, geographic } = useSheet().ruler;
  const figures = useMemo(() => measure(marks, system, geographic), [marks, system, geographic]);
  const unit = t(`units.symbol.${system?.unit ?? (geographic ? "metre" : "unknown")}`);
  const name = system ? systemTitle(system) : geographic ? "WGS 84" : t("layers.notPlaced");
  const none = marks.length === 0 ? t("measure.noMarks") : null;
  const send = (type: "undo" | "clear" | "putAway") => () => measuring.send({ type });
  const actions = (
    <Flex>
      <ToolButton icon={Undo2} label={t("measure.undo")} disabledReason={none} onClick={send("undo")} />
      <ToolButton icon={Eraser} label={t("measure.clear")} disabledReason={none} onClick={send("clear")} />
      <ToolButton icon={X} label={t("measure.close")} onClick={send("putAway")} />
    </Flex>
  );
  return (
    <Panel title={t("measure.title")} actions={actions}>
      <Stack px="4" py="3" gap="2">
        {marks.length < 2 && <Text>{marks.length === 0 ? t("measure.first") : t("measure.next")}</Text>}
        {!figures && <Message tone="warning">{t("inspector.outside")}</Message>}
        {figures && marks.length > 1 && <Figures marks={marks} figures={figures} unit={unit} />}
        <Stack textStyle="caption" gap="1">
          <Message tone="info">{geographic ? t("measure.ellipsoidal", { name }) : t("measure.grid", { name })}</Message>
          {marks.some(({ snappedTo }) => snappedTo === null) && <Message tone="warning">{t("measure.free")}</Message>}
          {marks.some(({ snappedTo }, i) => snappedTo !== null && figures?.converted[i]) && (
            <Message tone="warning">{t("measure.converted")}</Message>
          )}
        </Stack>
      </Stack>
    </Panel>
  );
}
