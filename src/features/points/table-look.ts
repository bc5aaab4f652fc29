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
    const widest = Math.max(pixelsOf(title) + 20, ...rows.map((row) => pixelsOf(text(row))));
    // A number is never cut short, even one that the sample missed.
    return Math.round(numeric ? widest + 40 : Math.max(96, Math.min(320, widest + 28)));
  });
}

/** For the rows' numbers. */
export const gutterWidth = (rowCount: number): number =>
  Math.round(Math.max(String(rowCount).length, 2) * CHARACTER_PIXELS + 16);

/** Set once on the table, so that its hundreds of cells are plain elements. */
export const TABLE_LOOK: SystemStyleObject = {
  position: "absolute",
  inset: "0",
  overflow: "auto",
  outline: "none",
  userSelect: "none",
  fontVariantNumeric: "tabular-nums",
  "& [role=rowgroup] > [role=row]::before": {
    content: "attr(data-number)",
    position: "sticky",
    insetStart: "0",
    zIndex: 1,
    h: "full",
    px: "2",
    bg: "bg.subtle",
    color: "fg.subtle",
    fontSize: "12px",
    lineHeight: "calc(var(--row) - 1px)",
    textAlign: "end",
  },
  "& [role=rowgroup] > [role=row]": {
    display: "grid",
    gridTemplateColumns: "var(--columns)",
    height: "var(--row)",
    alignItems: "center",
    borderBottomWidth: "1px",
    borderColor: "border.muted",
  },
  "& [data-head]": {
    position: "relative",
    zIndex: 2,
    // Without a GPU, Chromium cuts an opaque layer out of the map behind it, upside down.
    opacity: 0.998,
    bg: "bg.subtle",
    boxShadow: "inset 0 -1px {colors.border}",
    "&[role=rowgroup] > [role=row]": { border: "0" },
  },
  "& [data-filters] > *": { display: "grid", minW: "0", px: "1" },
  "& [role=columnheader]": {
    display: "flex",
    position: "relative",
    minW: "0",
    h: "full",
    boxShadow: "1px 0 {colors.border}",
  },
  "& [data-grip]": {
    position: "absolute",
    zIndex: 1,
    insetY: "0",
    insetEnd: "-3px",
    w: "6px",
    cursor: "col-resize",
    touchAction: "none",
    _hover: { bg: "accent.emphasized" },
  },
  "& [role=columnheader] button": {
    display: "flex",
    alignItems: "center",
    gap: "1",
    flex: "1",
    minW: "0",
    px: "3",
    color: "fg.muted",
    textStyle: "caption",
    fontWeight: "semibold",
    cursor: "pointer",
    focusVisibleRing: "inside",
    _hover: { color: "fg" },
    "& span": { truncate: true },
  },
  "& [role=columnheader] button[data-menu]": {
    flex: "none",
    justifyContent: "center",
    w: "6",
    px: "0",
    _hover: { bg: "bg.emphasized" },
  },
  "& [role=columnheader] button[data-filtered]": { color: "accent.fg" },
  "& [role=columnheader] button:first-of-type": { pe: "0" },
  "& [role=columnheader][data-numeric]": { flexDirection: "row-reverse", direction: "ltr" },
  "& [role=columnheader][data-numeric] button:first-of-type": { flexDirection: "row-reverse", ps: "0", pe: "3" },
  "& [role=gridcell]:where([aria-selected] > *)": { h: "full", px: "3", alignContent: "center", truncate: true },
  "& [data-editor] > *": { h: "full" },
  "& [role=gridcell][aria-readonly]": { color: "fg.muted" },
  "& [role=gridcell] img": { cursor: "zoom-in" },
  "& [role=gridcell][data-numeric]": { textAlign: "right", direction: "ltr" },
  "& [aria-selected=false]:hover": { bg: "bg.subtle" },
  "& [aria-selected=true]": { bg: "accent.subtle" },
  "& [role=row][aria-selected=true]::before, & [data-ranged]": { bg: "accent.muted" },
  "&:has(textarea:focus) [data-current]": { boxShadow: "inset 0 0 0 1.5px {colors.accent.focusRing}" },
  // Where there is no cell to mark, the table itself shows that it has the keys.
  "&:has(textarea:focus):not(:has([aria-selected=true])) [data-head]": {
    boxShadow: "inset 0 -2px {colors.accent.focusRing}",
  },
  "& [data-editor]": { position: "absolute", zIndex: 3, "&:has([data-idle])": { opacity: 0, pointerEvents: "none" } },
  "& [data-editor] textarea": {
    display: "block",
    boxSize: "full",
    px: "3",
    bg: "bg.panel",
    lineHeight: "var(--row)",
    // A phone zooms in on smaller letters.
    fontSize: { base: "16px", sm: "inherit" },
    resize: "none",
    overflow: "hidden",
    outline: "2px solid {colors.accent.focusRing}",
    outlineOffset: "-2px",
    "&[data-numeric]": { textAlign: "right", direction: "ltr" },
    "&[aria-invalid=true]": { outlineColor: "fg.error" },
  },
  "& [role=option]": { px: "3", minH: "7", alignContent: "center", truncate: true, cursor: "pointer" },
};
