import { Box, chakra, Grid, Text, Textarea } from "@chakra-ui/react";
import { ImagePlus } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { attributeOf } from "#core/survey/query.ts";
import { isAxis, vertexFor } from "#core/survey/table/cells.ts";
import { planSet } from "#core/survey/table/plan.ts";
import { useUneditable } from "#src/state/project.ts";
import { Select } from "#src/ui/fields.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { applyPlan, problemText, settingOf } from "./apply-plan.ts";
import { isComposing } from "./composing.ts";
import { PhotoDialog } from "./PhotoDialog.tsx";
import { type TableColumn, tableColumns } from "./table-columns.ts";
import { Thumbnail } from "./Thumbnail.tsx";

interface Subject {
  layer: Layer;
  table: FeatureTable;
  row: number;
}

type FieldProps = Subject & { column: TableColumn };

function PhotoField(props: FieldProps) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const readOnly = useUneditable();
  const cell = props.column.source(props.row);
  if (!cell && readOnly) return "—";
  return (
    <>
      <chakra.button
        type="button"
        display="flex"
        alignItems="center"
        gap="1.5"
        maxW="full"
        minH="7"
        ms="auto"
        color="accent.fg"
        cursor="pointer"
        onClick={() => setOpen(true)}
      >
        {cell ? (
          <Thumbnail layer={props.layer} cell={cell} size={48} />
        ) : (
          <>
            <ImagePlus size={16} /> {t("table.photo.add")}
          </>
        )}
      </chakra.button>
      {open && <PhotoDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Saves on Enter and on leaving. A bad value stays, with its reason, until it is mended or Esc drops it. */
function TypedField({ layer, table, row, column }: FieldProps) {
  const [draft, setDraft] = useState<{ text: string; problem?: string } | null>(null);
  const [focused, setFocused] = useState(false);

  function save(text: string) {
    const plan = planSet(table, [row], [column], text, settingOf(layer));
    setDraft(plan.fault && { text, problem: problemText(plan.fault) });
    if (!plan.fault) void applyPlan(layer, table, plan);
  }
  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    // At rest it leaves undo and search to the workspace, and no other key.
    if (!(event.ctrlKey || event.metaKey) || !/^Key[KYZ]$/.test(event.code)) event.stopPropagation();
    if (isComposing(event) || event.shiftKey || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    if (!draft) event.currentTarget.blur();
    else if (event.key === "Enter") save(draft.text);
    else setDraft(null);
  }
  if (column.type === "choice") {
    const options = ["", ...(column.choices ?? [])].map((choice) => [choice, choice || "—"] as const);
    return <Select aria-label={column.title} value={column.source(row)} options={options} onChange={save} />;
  }
  const stored = focused && Number(column.source(row)) !== Number(column.text(row)) ? column.source : column.text;
  return (
    <>
      <Textarea
        aria-label={column.title}
        aria-invalid={Boolean(draft?.problem)}
        data-idle={!draft || undefined}
        rows={1}
        display="block"
        minH="7"
        maxH="40"
        px="2"
        py="3px"
        resize="none"
        css={{ fieldSizing: "content" }}
        textAlign="end"
        fontVariantNumeric="tabular-nums"
        dir={column.numeric ? "ltr" : "auto"}
        borderColor="border.muted"
        spellCheck={false}
        placeholder={column.type === "date" && focused ? "2024-05-31" : "—"}
        value={draft?.text ?? stored(row)}
        onChange={(event) => setDraft({ text: event.target.value })}
        onKeyDown={onKeyDown}
        onFocus={() => setFocused(true)}
        onBlur={() => {
          setFocused(false);
          if (draft) save(draft.text);
        }}
      />
      {draft?.problem && (
        <Text role="alert" textStyle="caption" color="fg.error" pt="0.5">
          {draft.problem}
        </Text>
      )}
    </>
  );
}

/** The table's cells for one feature, as the inspector shows them. Read-only, they are plain facts. */
export function FeatureFields({ part, ...subject }: Subject & { part: "identity" | "position" | "attributes" }) {
  const { t } = useTranslation();
  const { layer, table, row } = subject;
  const readOnly = useUneditable();
  const columns = tableColumns(t, layer.version, table).filter(({ key }) =>
    part === "identity"
      ? key === "code" || (key === "name" && !readOnly)
      : part === "position"
        ? isAxis(key) && vertexFor(table, row, key) >= 0
        : attributeOf(key) !== null,
  );
  const fieldOf = (column: TableColumn) =>
    column.type === "photo" ? (
      <PhotoField {...subject} column={column} />
    ) : readOnly ? (
      column.text(row) || "—"
    ) : (
      <TypedField {...subject} column={column} />
    );
  if (readOnly) return <Facts rows={columns.map((column) => [column.title, fieldOf(column)])} />;
  return (
    <Grid
      key={`${layer.id} ${table.ids[row]}`}
      as="dl"
      // A receiver writes degrees to 15 places, and a number must not break.
      templateColumns={`minmax(0, 2fr) minmax(${part === "position" ? "min(184px, 70%)" : 0}, 3fr)`}
      gap="1"
      columnGap="3"
    >
      {columns.map((column) => (
        <Box key={column.key} display="contents">
          <Box as="dt" color="fg.muted" pt="1" overflowWrap="anywhere">
            {column.title}
          </Box>
          <dd>{fieldOf(column)}</dd>
        </Box>
      ))}
    </Grid>
  );
}
