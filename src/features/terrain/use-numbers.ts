import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { typedSpelling } from "#core/survey/road/cells.ts";
import { usesDecimalComma } from "#src/ui/cells/apply-plan.ts";

/** NaN for what is no number. */
export const numberTyped = (text: string, unit: LengthUnit | undefined): number =>
  typedSpelling(unit ?? "metre", { notation: "degrees", decimalComma: usesDecimalComma() }).number(text);

interface Rule {
  least?: number;
  most?: number;
  /** It is no length, so its label has no unit. */
  isBare?: boolean;
}

/** Fields of numbers, each labelled by the text `terrain.field.<name>`. A value is undefined while empty, and NaN while wrong. */
export function useNumbers<Name extends string>(unit: LengthUnit | undefined, usual: Record<Name, string>) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState<Partial<Record<Name, string>>>({});
  return (name: Name, { least = -Infinity, most = Infinity, isBare }: Rule = {}) => {
    const text = typed[name] ?? usual[name];
    const read = text.trim() === "" ? undefined : numberTyped(text, unit);
    const error = Number.isNaN(read)
      ? t("notes.road.notNumber", { text })
      : read! < least
        ? t("roads.atLeast", { least })
        : read! > most
          ? t("terrain.atMost", { most })
          : undefined;
    const label = t(`terrain.field.${name}`) + (isBare || !unit ? "" : `, ${t(`units.symbol.${unit}`)}`);
    const onChange = (value: string) => setTyped((all) => ({ ...all, [name]: value }));
    return {
      value: error ? NaN : read,
      field: { label, value: text, error, onChange, autoComplete: "off", inputMode: "decimal" as const, dir: "ltr" },
    };
  };
}

export const PAIRS = { templateColumns: "repeat(2, minmax(0, 1fr))", gap: "2", alignItems: "end" };
