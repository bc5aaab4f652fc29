import { Box, Button, Flex, Grid, Stack, Text, Textarea } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { headedFile, headedText } from "#core/formats/road-table/open.ts";
import { readRoadTable, type RoadTable } from "#core/formats/road-table/table.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { noteOf } from "#core/survey/note.ts";
import type { AngleNotation } from "#core/survey/read-settings.ts";
import { showCell } from "#core/survey/road/cells.ts";
import { withAxesSwapped } from "#core/survey/road/convert-plan.ts";
import { columnsOf, type Plan } from "#core/survey/road/road.ts";
import type { OpenRoad } from "#src/features/roads/use-road.ts";
import { DifferenceTable } from "#src/ui/Differences.tsx";
import { CheckField, SelectField } from "#src/ui/fields.tsx";
import { sourceOfFile } from "#src/ui/file-source.ts";
import { FileButton } from "#src/ui/FileButton.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Notes } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { checkFit, type Destination, replaceTable, tablesFor, useTableDialog } from "./paste.ts";

const PREVIEW_ROWS = 8;

function Preview({ open: { road }, read: { table, rows, lettering } }: { open: OpenRoad; read: RoadTable }) {
  const { t } = useTranslation();
  const columns = columnsOf(table).filter(([field]) => rows.some((row) => field in row));
  return (
    <Box overflowX="auto">
      <DifferenceTable
        aria-label={t(`roads.table.${table}`)}
        textStyle="caption"
        textAlign="end"
        whiteSpace="nowrap"
        css={{ "& th, & td": { px: "2", textAlign: "end" } }}
      >
        <thead>
          <tr>
            {columns.map(([field]) => (
              <th key={field}>{t(`roads.column.${table}.${field}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, PREVIEW_ROWS).map((row, at) => (
            <tr key={at}>
              {columns.map(([field, kind]) => (
                <td key={field}>
                  {typeof kind !== "string" && kind.includes(row[field] as string)
                    ? t(`roads.word.${row[field]}`)
                    : showCell(kind, row[field], { ...road.lettering, ...lettering })}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </DifferenceTable>
    </Box>
  );
}

/** Replaces a table by one that is pasted or opened, once its user has seen how it was read. */
export function TableDialog({ open, asked }: { open: OpenRoad; asked: Destination & { text: string } }) {
  const { t } = useTranslation();
  const [given, setGiven] = useState<{ serial: number; text: string; file?: File }>({ serial: 0, text: asked.text });
  const [angles, setAngles] = useState<AngleNotation | "">("");
  const [isSwapped, setSwapped] = useState(false);
  const { text, file, serial } = given;
  const tables = tablesFor(asked.table);
  const isPlan = tables.length > 1;
  const close = () => useTableDialog.setState({ asked: null });

  const { data: read, error } = useQuery({
    queryKey: ["roadTable", useId(), serial, angles, isSwapped],
    enabled: file !== undefined || text.trim() !== "",
    gcTime: 0,
    async queryFn(): Promise<RoadTable> {
      const found = file ? await headedFile(sourceOfFile(file), tables, {}) : headedText(text, tables);
      const headings = columnsOf(asked.table).map(([field]) => t(`roads.column.${asked.table}.${field}`));
      if (!found)
        throw new Refusal(isPlan ? "road.noPlanTable" : "road.noTable", { headings: headings.join(t("common.comma")) });
      const table = readRoadTable(found, { angles: angles || undefined }, open.road.lettering);
      checkFit(open, table);
      return isSwapped
        ? { ...table, rows: withAxesSwapped({ method: table.table, rows: table.rows } as Plan, false).rows }
        : table;
    },
  });
  const refusal = error instanceof Refusal ? error : null;
  const notes = [
    ...(read?.axesUnknown ? [{ code: "road.xIsEast", level: "warning" } as const] : []),
    ...(read?.doubts ?? []),
    ...(read?.notes ?? []),
  ];

  function confirm() {
    replaceTable(open, read!, asked.template);
    close();
  }
  const footer = (
    <>
      <QuietButton onClick={close}>{t("common.cancel")}</QuietButton>
      <Button disabled={!read} onClick={confirm}>
        {read ? t("roads.useRows", { count: read.rows.length }) : t("roads.useTable")}
      </Button>
    </>
  );
  return (
    <Modal
      title={`${t("roads.readTable").replace("…", "")}: ${t(`roads.table.${read?.table ?? asked.table}`)}`}
      width="860px"
      onClose={close}
      footer={footer}
    >
      <Stack gap="3">
        <Textarea
          aria-label={t("roads.pasteHere")}
          placeholder={t("roads.pasteHere")}
          rows={6}
          wrap="off"
          fontFamily="mono"
          dir="ltr"
          data-autofocus
          value={text}
          onChange={({ target }) => setGiven({ serial: serial + 1, text: target.value })}
        />
        <Flex gap="3" align="center" wrap="wrap">
          <FileButton
            accept=".csv,.txt,.tsv,.xlsx"
            onFile={(chosen) => setGiven({ serial: serial + 1, text: "", file: chosen })}
          >
            {t("roads.openFile")}
          </FileButton>
          {file && <Text color="fg.muted">{file.name}</Text>}
          {isPlan && <CheckField label={t("roads.swapAxes")} checked={isSwapped} onChange={setSwapped} />}
        </Flex>
        {(read?.table === "elements" || angles || refusal?.code === "road.azimuthUnclear") && (
          <Grid templateColumns="minmax(0, 260px)">
            <SelectField
              label={t("roads.bareAzimuth")}
              value={angles}
              options={[
                ["", t("roads.worked")],
                ["degrees", t("import.degrees")],
                ["dd.mmss", t("import.packed")],
              ]}
              onChange={setAngles}
            />
          </Grid>
        )}
        <Notes notes={refusal ? [noteOf(refusal)] : []} boxed />
        <Notes notes={notes} />
        {read && <Preview open={open} read={read} />}
      </Stack>
    </Modal>
  );
}
