export const DEVICE_KINDS = ["rover", "drone", "boat", "phone"] as const;
export type DeviceKind = (typeof DEVICE_KINDS)[number];

export const CREW_LIMITS = {
  devices: 2000,
  warnings: 100,
  fenceCorners: 500,
  /** In metres. */
  usualMargin: 2,
  positionsAtOnce: 5000,
  /** Twenty a second. */
  positionsInMinute: 1200,
  /** The longest day that a change of clocks makes, and an hour to spare. */
  trackHours: 26,
  usualKeepDays: 30,
  keepDays: 3650,
  exportedRecords: 100_000,
} as const;
