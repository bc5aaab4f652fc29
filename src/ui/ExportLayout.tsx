import { Box, Checkbox, Flex, Grid } from "@chakra-ui/react";
import { Minus, Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { assignRole } from "#core/survey/assign-role.ts";
import type { ColumnRole, TableLayout } from "#core/survey/read-settings.ts";
import { CustomFormats } from "#src/ui/CustomFormats.tsx";
import { Select } from "#src/ui/fields.tsx";
import { LayoutFields } from "#src/ui/layout-fields.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { splitExtras } from "./export-layout.ts";

interface Props {
  layout: Partial<TableLayout> & { columns: ColumnRole[] };
  geographic: boolean;
  attributeCount: number;
  /** False for a workbook. */
  text: boolean;
  onChange: (change: Partial<TableLayout>) => void;
}

export function ExportLayout({ layout, geographic, attributeCount, text, onChange }: Props) {
  const { t } = useTranslation();
  const { own, extras } = splitExtras(layout.columns);
  const pair: ColumnRole[] = geographic ? ["latitude", "longitude"] : ["north", "east"];
  const roles: ColumnRole[] = [
    "name",
    ...pair,
    "height",
    "code",
    ...(own.includes("attribute") ? ["attribute" as const] : []),
    "ignore",
  ];
  const options = roles.map(
    (role) => [role, role === "ignore" ? t("export.emptyColumn") : t(`import.role.${role}`)] as const,
  );
  const setOwn = (columns: ColumnRole[]) => onChange({ columns: [...columns, ...extras] });
  const spare = attributeCount - own.filter((role) => role === "attribute").length;

  return (
    <Group title={t("export.columns")} action={<CustomFormats layout={layout} onApply={onChange} />}>
      <Flex gap="1.5" wrap="wrap" align="center">
        {own.map((role, column) => (
          <Box key={column} w="112px">
            <Select
              aria-label={t("import.roleOf", { number: column + 1 })}
              value={role}
              options={options}
              onChange={(chosen) => setOwn(assignRole(own, column, chosen))}
            />
          </Box>
        ))}
        <Flex>
          <ToolButton
            icon={Minus}
            label={t("export.removeColumn")}
            disabledReason={pair.includes(own.at(-1)!) ? t("export.needsPair") : null}
            onClick={() => setOwn(own.slice(0, -1))}
          />
          <ToolButton
            icon={Plus}
            label={t("export.addColumn")}
            onClick={() => setOwn([...own, roles.find((role) => !own.includes(role)) ?? "ignore"])}
          />
        </Flex>
      </Flex>
      {spare > 0 && (
        <Checkbox.Root
          size="sm"
          checked={extras.length >= spare ? true : extras.length > 0 ? "indeterminate" : false}
          onCheckedChange={({ checked }) =>
            onChange({ columns: [...own, ...Array<ColumnRole>(checked ? spare : 0).fill("attribute")] })
          }
        >
          <Checkbox.HiddenInput />
          <Checkbox.Control />
          <Checkbox.Label fontWeight="normal">{t("export.extras", { count: spare })}</Checkbox.Label>
        </Checkbox.Root>
      )}
      <Grid templateColumns="repeat(auto-fill, minmax(124px, 1fr))" gap="2.5" alignItems="end">
        <LayoutFields layout={layout} text={text} onChange={onChange} />
      </Grid>
    </Group>
  );
}
