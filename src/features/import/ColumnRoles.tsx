import { Box, Table } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { assignRole } from "#core/survey/assign-role.ts";
import type { TableHead } from "#core/survey/import-review.ts";
import { COLUMN_ROLES, type ColumnRole } from "#core/survey/read-settings.ts";
import { Select } from "#src/ui/fields.tsx";

const ROWS_SHOWN = 10;
const NUMERIC: ColumnRole[] = ["north", "east", "latitude", "longitude", "height"];

interface Props {
  head: TableHead;
  roles: ColumnRole[];
  skippedLines: number[];
  onChange: (roles: ColumnRole[]) => void;
}

/** The file's first rows, with a role menu over each column. */
export function ColumnRoles({ head: { header, rows }, roles: known, skippedLines, onChange }: Props) {
  const { t } = useTranslation();
  const width = Math.max(header?.length ?? 0, ...rows.map(({ cells }) => cells.length));
  const roles = Array.from({ length: width }, (_, column) => known[column] ?? "attribute");
  const options = COLUMN_ROLES.map((role) => [role, t(`import.role.${role}`)] as const);
  const cell = (text: string | undefined, column: number) => (
    <Table.Cell
      key={column}
      px="3"
      maxW="220px"
      truncate
      textAlign={NUMERIC.includes(roles[column]!) ? "end" : "start"}
      color={roles[column] === "ignore" ? "fg.subtle" : undefined}
    >
      {text}
    </Table.Cell>
  );

  return (
    <Box overflowX="auto" borderWidth="1px" rounded="md" tabIndex={0} role="group" aria-label={t("import.firstRows")}>
      <Table.Root
        size="sm"
        fontVariantNumeric="tabular-nums"
        css={{ "& td": { py: "1", borderColor: "border.muted" }, "& tbody tr:last-of-type td": { border: "0" } }}
      >
        <Table.Header>
          <Table.Row bg="bg.subtle">
            <Table.ColumnHeader w="10" textStyle="caption" color="fg.muted" textAlign="end" whiteSpace="nowrap">
              {t("import.line")}
            </Table.ColumnHeader>
            {roles.map((role, column) => (
              <Table.ColumnHeader key={column} px="1" py="1.5" minW="124px">
                <Select
                  aria-label={t("import.roleOf", { number: column + 1 })}
                  value={role}
                  options={options}
                  onChange={(chosen) => onChange(assignRole(roles, column, chosen))}
                />
              </Table.ColumnHeader>
            ))}
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {header && (
            <Table.Row bg="transparent" fontWeight="semibold">
              <Table.Cell />
              {roles.map((_, column) => cell(header[column], column))}
            </Table.Row>
          )}
          {rows.slice(0, ROWS_SHOWN).map(({ line, cells }) => (
            <Table.Row
              key={line}
              bg={skippedLines.includes(line) ? "bg.warning" : "transparent"}
              textDecoration={skippedLines.includes(line) ? "line-through" : undefined}
            >
              <Table.Cell color="fg.muted" textAlign="end">
                {line}
              </Table.Cell>
              {roles.map((_, column) => cell(cells[column], column))}
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
    </Box>
  );
}
