import { Grid, IconButton, Input, Stack, Text } from "@chakra-ui/react";
import { X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { readControlHeader } from "#core/formats/pairs/control-header.ts";
import {
  CONTROL_FIELDS,
  type ControlRows,
  type readControlRows,
  spaceOfControl,
  withPasted,
} from "#core/survey/control-rows.ts";
import { problemText } from "#src/features/rtk/typed.ts";
import { axisTitle } from "#src/ui/coordinates.ts";

/** On a phone a point takes two lines: its name, then its numbers. */
const ROW = {
  templateColumns: { base: "4fr 4fr 3fr", sm: "3fr 4fr 4fr 3fr 32px" },
  templateAreas: { base: '"name name remove" "north east height"', sm: '"name north east height remove"' },
  columnGap: "1",
  alignItems: "center",
};

interface Props {
  draft: ControlRows;
  /** How many of the rows. */
  shown: number;
  /** For each row. Left out until they are to be shown. */
  problems?: ReturnType<typeof readControlRows>["problems"];
  onChange: (parts: Partial<ControlRows>) => void;
}

export function ControlGrid({ draft, shown, problems, onChange }: Props) {
  const { t } = useTranslation();
  const { system, rows } = draft;
  const titles = CONTROL_FIELDS.map((field) =>
    field === "name" ? t("common.name") : axisTitle(t, spaceOfControl(system), field),
  );
  return (
    <Stack gap={{ base: "3", sm: "1" }}>
      <Grid {...ROW} textStyle="caption" color="fg.muted">
        {CONTROL_FIELDS.map((field, column) => (
          <Text
            key={field}
            gridArea={field}
            px="2"
            {...(field === "name" ? { hideBelow: "sm" } : { textAlign: "end" })}
          >
            {titles[column]}
          </Text>
        ))}
      </Grid>
      {rows.slice(0, shown).map((row, at) => {
        const wrong = problems && CONTROL_FIELDS.find((field) => problems[at]![field]);
        return (
          <Grid key={at} {...ROW} rowGap="1">
            {CONTROL_FIELDS.map((field, column) => (
              <Input
                key={field}
                aria-label={`${titles[column]} ${at + 1}`}
                aria-invalid={field === wrong}
                autoComplete="off"
                fontVariantNumeric="tabular-nums"
                gridArea={field}
                {...(field === "name" ? { placeholder: titles[column] } : { textAlign: "end" })}
                value={row[field]}
                onChange={({ target }) => onChange({ rows: rows.with(at, { ...row, [field]: target.value }) })}
                onPaste={(event) => {
                  const pasted = withPasted(
                    draft,
                    event.clipboardData.getData("text"),
                    { at, field },
                    readControlHeader,
                  );
                  if (!pasted) return;
                  event.preventDefault();
                  onChange(pasted);
                }}
              />
            ))}
            <IconButton
              aria-label={t("rtk.control.removeRow", { number: at + 1 })}
              variant="ghost"
              colorPalette="gray"
              justifySelf="end"
              gridArea="remove"
              onClick={() => onChange({ rows: rows.toSpliced(at, 1) })}
            >
              <X />
            </IconButton>
            {wrong && (
              <Text role="alert" gridColumn="1 / -1" textStyle="caption" color="fg.error">
                {titles[CONTROL_FIELDS.indexOf(wrong)]}: {problemText(t, problems[at]![wrong], row[wrong])}
              </Text>
            )}
          </Grid>
        );
      })}
    </Stack>
  );
}
