import { Stack } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import type { Design } from "#core/survey/road/design.ts";
import { TextField } from "#src/ui/fields.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import type { Fields } from "./use-fields.ts";

interface Props {
  read: ReturnType<Fields["station"]>;
  design: Design;
  /** The distance along the road whose station shows while the field is empty. */
  usual: number;
}

/** A station that occurs twice is asked about, with a button for each place. */
export function StationField({ read: { field, choices }, design: { chainage }, usual }: Props) {
  const { t } = useTranslation();
  function whereIs(choice: string): string {
    const at = Number(choice.split("#")[1]) - 1;
    const { from, to, station } = chainage.stretches[at]!;
    const [start, end] = [station, station + to - from].map((value) => chainage.write({ value }, { trimmed: true }));
    return t("roads.stretch", { number: at + 1, start, end });
  }
  return (
    <Stack gap="1" minW="0">
      <TextField {...field} placeholder={chainage.textAt(usual, { trimmed: true })} dir="ltr" />
      {choices.map((choice) => (
        <QuietButton key={choice} h="auto" py="1" whiteSpace="normal" onClick={() => field.onChange(choice)}>
          {whereIs(choice)}
        </QuietButton>
      ))}
    </Stack>
  );
}
