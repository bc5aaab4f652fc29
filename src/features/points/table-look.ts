import type { SystemStyleObject } from "@chakra-ui/react";
import type { PointColumn } from "#src/ui/point-columns.ts";

const SAMPLED_ROWS = 200;
const CHARACTER_PIXELS = 8.2;
const WIDE_CHARACTERS = /[\u2e80-\u9fff\uff00-\uffef]/g;

/** From an even sample of the rows, so that columns hold still while the table scrolls. */
export function columnWidths(columns: PointColumn[], rowCount: number): number[] {
  const sampled = Math.min(rowCount, SAMPLED_ROWS);
  const rows = Array.from({ length: sampled }, (_, i) => Math.round((i * (rowCount - 1)) / Math.max(1, sampled - 1)));
  const pixelsOf = (text: string) =>
    (text.length + 0.6 * (text.match(WIDE_CHARACTERS)?.length ?? 0)) * CHARACTER_PIXELS;
  return columns.map(({ title, text, numeric }) => {
    const widest = Math.max(pixelsOf(title) + 12, ...rows.map((row) => pixelsOf(text(row))));
    // A number is never cut short, even one that the sample missed.
    return Math.round(numeric ? widest + 40 : Math.max(96, Math.min(320, widest + 28)));
  });
}

/** Set once on the table, so that its hundreds of cells are plain elements. */
export const TABLE_LOOK: SystemStyleObject = {
  "& [role=row], & [data-filters]": {
    display: "grid",
    gridTemplateColumns: "var(--columns)",
    height: "var(--row)",
    alignItems: "center",
  },
  "& [role=row]": { borderBottomWidth: "1px", borderColor: "border.muted" },
  "& [data-head]": {
    position: "relative",
    zIndex: 1,
    bg: "bg.subtle",
    boxShadow: "inset 0 -1px {colors.border}",
    "& [role=row]": { border: "0" },
  },
  "& [data-filters] input": { mx: "1", w: "calc(100% - 8px)" },
  "& [role=columnheader]": { minW: "0", h: "full" },
  "& [role=columnheader] button": {
    display: "flex",
    alignItems: "center",
    gap: "1",
    boxSize: "full",
    px: "3",
    color: "fg.muted",
    textStyle: "caption",
    fontWeight: "semibold",
    cursor: "pointer",
    focusVisibleRing: "inside",
    _hover: { color: "fg" },
    "& span": { truncate: true },
  },
  "& [role=columnheader][data-numeric] button": { flexDirection: "row-reverse", direction: "ltr" },
  "& [role=gridcell]": { px: "3", truncate: true },
  "& [role=gridcell][data-numeric]": { textAlign: "right", direction: "ltr" },
  "& [aria-selected=false]:hover": { bg: "bg.subtle" },
  "& [aria-selected=true]": { bg: "accent.subtle" },
  "&:focus-visible [data-current]": { boxShadow: "inset 0 0 0 1px {colors.accent.focusRing}" },
};
