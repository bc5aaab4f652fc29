import { Flex, Grid, Input } from "@chakra-ui/react";
import { Trash2 } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import { CODE_GEOMETRIES, type CodeRule } from "#core/survey/codes/code-set.ts";
import { SYMBOL_NAMES } from "#core/survey/symbols.ts";
import { ColourInput } from "#src/ui/ColourInput.tsx";
import { Select } from "#src/ui/fields.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { SymbolIcon } from "./SymbolIcon.tsx";
import { WordsInput } from "./WordsInput.tsx";

export const RULE_FIELDS = ["code", "aliases", "description", "layer", "geometry", "symbol", "colour"] as const;
export const RULE_GRID = { templateColumns: "1fr 1.4fr 1.4fr 1.2fr 104px 150px 36px 32px", gap: "1", minW: "720px" };

interface Props {
  rule: CodeRule;
  row: number;
  clashes: boolean;
  /** Null deletes the row. */
  onChange: (row: number, change: Partial<CodeRule> | null) => void;
}

export const RuleRow = memo(function RuleRow({ rule, row, clashes, onChange }: Props) {
  const { t } = useTranslation();
  const nameOf = (field: keyof CodeRule) => `${t(`codes.field.${field}`)}: ${rule.code}`;
  const label = (field: keyof CodeRule) => ({ "aria-label": nameOf(field) });
  const text = (field: "code" | "description" | "layer") => ({
    ...label(field),
    value: rule[field],
    maxLength: 255,
    onChange: ({ target }: { target: HTMLInputElement }) => onChange(row, { [field]: target.value }),
  });
  return (
    <Grid {...RULE_GRID} alignItems="center">
      <Input {...text("code")} fontWeight="semibold" aria-invalid={clashes || !rule.code.trim() || undefined} />
      <WordsInput {...label("aliases")} words={rule.aliases} onChange={(aliases) => onChange(row, { aliases })} />
      <Input {...text("description")} />
      <Input {...text("layer")} placeholder={rule.code} />
      <Select
        {...label("geometry")}
        value={rule.geometry}
        options={CODE_GEOMETRIES.map((geometry) => [geometry, t(`codes.geometry.${geometry}`)] as const)}
        onChange={(geometry) => onChange(row, { geometry })}
      />
      <Flex align="center" gap="1">
        <SymbolIcon name={rule.symbol} colour={rule.colour} />
        <Select
          {...label("symbol")}
          value={rule.symbol ?? ""}
          options={[["", "—"], ...SYMBOL_NAMES.map((name) => [name, t(`codes.symbol.${name}`)] as const)]}
          onChange={(symbol) => onChange(row, { symbol: symbol || null })}
        />
      </Flex>
      <Flex justify="center">
        <ColourInput label={nameOf("colour")} colour={rule.colour} onChange={(colour) => onChange(row, { colour })} />
      </Flex>
      <ToolButton icon={Trash2} label={t("codes.remove", { code: rule.code })} onClick={() => onChange(row, null)} />
    </Grid>
  );
});
