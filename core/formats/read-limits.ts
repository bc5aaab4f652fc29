const MIB = 2 ** 20;

export const READ_LIMITS = {
  textBytes: 1024 * MIB,
  rows: 10_000_000,
  columns: 500,
  lineLength: 65_536,
  /** A workbook is unpacked whole, and a small archive can hold gigabytes. */
  workbookBytes: 100 * MIB,
  /** Of the rectangle from A1 to a sheet's last filled cell. */
  sheetCells: 20_000_000,
  /** Notes about single rows. The rest are counted. */
  listedNotes: 200,
} as const;
