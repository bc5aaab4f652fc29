import { Box, Flex } from "@chakra-ui/react";
import { ArrowLeftRight, ClipboardPaste, Copy, Link, Repeat2, Route } from "lucide-react";
import { useTranslation } from "react-i18next";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import type { AngleNotation } from "#core/survey/read-settings.ts";
import { readCell, showCell } from "#core/survey/road/cells.ts";
import { asElements, asIntersections, withAxesSwapped } from "#core/survey/road/convert-plan.ts";
import { columnsOf, filled, filledRows, type Plan, type TableName } from "#core/survey/road/road.ts";
import { type OpenRoad, spellingOf } from "#src/features/roads/use-road.ts";
import { type Sheet, showWholeRoad, useView } from "#src/features/roads/view.ts";
import { noteText } from "#src/i18n/notes.ts";
import { type Action, ActionMenu } from "#src/ui/ActionMenu.tsx";
import { copyCells } from "#src/ui/copy-rows.ts";
import { Select } from "#src/ui/fields.tsx";
import { Empty } from "#src/ui/states.tsx";
import { showToast } from "#src/ui/toast.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { Grid } from "./Grid.tsx";
import { useTableDialog } from "./paste.ts";
import { ResultTable } from "./ResultTable.tsx";
import { TableDialog } from "./TableDialog.tsx";
import { rowsOf } from "./tables.ts";

interface Props {
  open: OpenRoad;
  sheet: Sheet;
}

function tableOf({ open, sheet }: Props): TableName | null {
  if (sheet === "points" || sheet === "curves") return null;
  return sheet === "plan" ? open.road.plan.method : sheet === "sections" ? "parts" : sheet;
}

const useTemplate = ({ road }: OpenRoad): number =>
  Math.max(
    Math.min(
      useView((view) => view.template),
      road.templates.length - 1,
    ),
    0,
  );

export function SheetContent(props: Props) {
  const { t } = useTranslation();
  const { open, sheet } = props;
  const [table, template, { blocked }] = [tableOf(props), useTemplate(open), open.design];
  if (!table)
    return blocked ? (
      <Box flex="1" overflow="auto">
        <Empty icon={Route} title={noteText(t, blocked)} />
      </Box>
    ) : (
      <ResultTable open={open} sheet={sheet as "points" | "curves"} />
    );
  if (table !== "parts") return <Grid key={table} open={open} table={table} />;
  return (
    <Flex flex="1" minW="0" direction={{ base: "column", md: "row" }}>
      <Flex flex="4" minW="0" minH="0">
        <Grid key={template} open={open} table="parts" template={template} />
      </Flex>
      <Flex flex="3" minW="0" minH="0" borderStartWidth="3px">
        <Grid open={open} table="templates" />
      </Flex>
    </Flex>
  );
}

function usePlanActions({ road: { plan }, design, change, readOnly }: OpenRoad): Action[] {
  const { t } = useTranslation();
  const other = plan.method === "elements" ? "intersections" : "elements";
  const isEmpty = filledRows(plan.rows).length === 0;
  const needsSound = readOnly ?? (design.blocked && !isEmpty ? noteText(t, design.blocked) : null);
  function convert() {
    const converted = orRefusal((): Plan =>
      isEmpty ? { method: other, rows: [] } : other === "elements" ? asElements(design) : asIntersections(design),
    );
    if (converted instanceof Refusal) showToast({ type: "error", title: noteText(t, converted), lasting: true });
    else change({ plan: converted });
  }
  function swap() {
    change({ plan: withAxesSwapped(plan, false) });
    showWholeRoad();
  }
  function join() {
    const first = filledRows(plan.rows)[0]?.[0];
    const rows = (plan as Plan & { method: "elements" }).rows.map(
      ({ kind, length, radius, endRadius, turn, north, east, azimuth, station }, at) =>
        filled({ kind, length, radius, endRadius, turn, ...(at === first && { north, east, azimuth, station }) }),
    );
    change({ plan: { method: "elements", rows } });
  }
  return [
    { label: t(`roads.convertTo.${other}`), icon: Repeat2, disabledReason: needsSound, run: convert },
    ...(plan.method === "elements"
      ? [{ label: t("roads.join"), icon: Link, disabledReason: readOnly, run: join }]
      : []),
    { label: t("roads.swapAxes"), icon: ArrowLeftRight, disabledReason: readOnly, run: swap },
  ];
}

/** Choosing what a bare azimuth means also reads those that were waiting for the answer. */
function AngleChoice({
  open: {
    road: { plan },
    design,
    change,
  },
}: {
  open: OpenRoad;
}) {
  const { t } = useTranslation();
  const angles = useView((view) => view.angles);
  function choose(chosen: AngleNotation | "") {
    useView.setState({ angles: chosen || null });
    if (plan.method !== "elements" || !plan.rows.some(({ azimuth }) => typeof azimuth === "string")) return;
    const spelling = spellingOf(design, chosen || null);
    const rows = plan.rows.map((row) =>
      typeof row.azimuth === "string" ? { ...row, azimuth: readCell("azimuth", row.azimuth, spelling) } : row,
    );
    change({ plan: { ...plan, rows } });
  }
  const options = [
    ["", `45°30′15″`],
    ["degrees", "45.5042°"],
    ["dd.mmss", "dd.mmss"],
  ] as const;
  return (
    <Box w="124px" flexShrink="0" title={t("roads.bareAzimuth")}>
      <Select aria-label={t("roads.bareAzimuth")} value={angles ?? ""} options={options} onChange={choose} />
    </Box>
  );
}

/** The chosen profile moves to the front, which is the one in force. */
function ProfileChoice({
  open: {
    road: { profiles },
    change,
  },
}: {
  open: OpenRoad;
}) {
  const { t } = useTranslation();
  return (
    <Box w="170px" flexShrink="0">
      <Select
        aria-label={t("roads.profileInForce")}
        value="0"
        options={profiles.map(({ name }, at) => [String(at), name || String(at + 1)])}
        onChange={(at) => change({ profiles: [profiles[Number(at)]!, ...profiles.toSpliced(Number(at), 1)] })}
      />
    </Box>
  );
}

export function SheetTools(props: Props) {
  const { t } = useTranslation();
  const { open, sheet } = props;
  const { road, readOnly } = open;
  const [table, template, planActions] = [tableOf(props), useTemplate(open), usePlanActions(open)];
  const { asked } = useTableDialog();
  if (!table) return null;
  function copy() {
    const columns = columnsOf(table!);
    const rows = filledRows(rowsOf(road, table!, template)).map(([, row]) =>
      columns.map(([field, kind]) =>
        typeof row[field] === "number" && kind !== "azimuth" && kind !== "station"
          ? String(row[field])
          : showCell(kind, row[field], road.lettering),
      ),
    );
    copyCells([columns.map(([field]) => t(`roads.column.${table}.${field}`)), ...rows]);
  }
  return (
    <>
      {table === "elements" && !readOnly && <AngleChoice open={open} />}
      {table === "profile" && road.profiles.length > 1 && <ProfileChoice open={open} />}
      <ToolButton
        icon={ClipboardPaste}
        label={t("roads.readTable")}
        disabledReason={readOnly}
        onClick={() => useTableDialog.setState({ asked: { table, template, text: "" } })}
      />
      <ActionMenu
        label={t("common.actionsFor", { name: t(`roads.sheet.${sheet}`) })}
        actions={[{ label: t("roads.copyTable"), icon: Copy, run: copy }, ...(sheet === "plan" ? planActions : [])]}
      />
      {asked && <TableDialog open={open} asked={asked} />}
    </>
  );
}
