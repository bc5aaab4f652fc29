import { Box, chakra, type HTMLChakraProps } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { isTall, isWide, type Limits, type Offset, type Reading } from "#core/survey/compare/gauge.ts";
import { lengthDigits } from "#core/survey/quality/wording.ts";

const HEADINGS = ["deltaNorth", "deltaEast", "inPlan", "deltaHeight"] as const;

export function DifferenceTable(props: HTMLChakraProps<"table">) {
  return (
    <chakra.table
      w="full"
      fontVariantNumeric="tabular-nums"
      css={{
        "& th, & td": { px: "1", py: "1" },
        "& thead th": { textStyle: "caption", fontWeight: "normal", color: "fg.muted", whiteSpace: "nowrap" },
        "& tbody tr": { borderTopWidth: "1px", borderColor: "border.muted" },
      }}
      {...props}
    />
  );
}

/** With `brief`, a phone shows the plan and the height alone. */
const shownOn = (at: number, brief?: boolean) => (brief && at < 2 ? { base: "none", sm: "table-cell" } : undefined);

export function NameHeading({ reading: { system } }: { reading: Reading }) {
  const { t } = useTranslation();
  return (
    <Box as="th" textAlign="start">
      {system ? t("compare.nameAndUnit", { unit: t(`units.symbol.${system.unit}`) }) : t("notes.comparison.name")}
    </Box>
  );
}

export function OffsetHeadings({ brief }: { brief?: boolean }) {
  const { t } = useTranslation();
  return HEADINGS.map((heading, at) => (
    <Box as="th" key={heading} textAlign="end" display={shownOn(at, brief)}>
      {t(`notes.comparison.${heading}`)}
    </Box>
  ));
}

interface Props {
  offset: Offset | null;
  reading: Reading;
  limits: Limits;
  brief?: boolean;
}

/** In the unit of `reading`. What is beyond its tolerance is bold as well as red. */
export function OffsetCells({ offset, reading, limits, brief }: Props) {
  const unit = METRES_PER_UNIT[reading.system?.unit ?? "metre"];
  const lengths = [offset?.north, offset?.east, offset?.horizontal, offset?.height];
  const beyond = offset ? [false, false, isWide(offset, limits), isTall(offset, limits)] : [];
  return lengths.map((metres, at) => {
    const digits = typeof metres === "number" ? lengthDigits(metres / unit, at !== 2) : "—";
    return (
      <Box
        as="td"
        key={at}
        textAlign="end"
        whiteSpace="nowrap"
        display={shownOn(at, brief)}
        {...(beyond[at] && { color: "fg.error", fontWeight: "semibold" })}
      >
        {digits}
      </Box>
    );
  });
}
