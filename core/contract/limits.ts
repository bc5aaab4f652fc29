const MIB = 2 ** 20;

export const LIMITS = {
  nameLength: 255,
  /** Below a root. */
  folderDepth: 32,
  /** Files and folders that one call may create. */
  entriesAtOnce: 10_000,
  trashDays: 30,
  passwordMinLength: 8,
  passwordMaxLength: 128,
  systemDefinitionLength: 20_000,
  pageSize: 500,
  uploadBytes: 50 * 1024 * MIB,
  /** Small enough to arrive within the request timeout at 0.6 Mbit/s. */
  uploadChunkBytes: 2 * MIB,
  jsonBodyBytes: MIB,
  /** Exports name their features one by one, and edits carry them. */
  featureBodyBytes: 64 * MIB,
  /** Features that one edit may add, change or delete. */
  changesPerEdit: 100_000,
  columns: 1000,
  choices: 1000,
  steps: 50,
  /** Runs of neighbouring ids in one step. Every version of the layer repeats them. */
  stepRanges: 20_000,
  tideReadings: 20_000,
  controlPoints: 5000,
  transformPoints: 10_000,
} as const;

/** Each is a count within `minutes`. A caller is an IP address. */
export const RATE_LIMITS = {
  minutes: 10,
  /** For an account, or for a caller who is not signed in. */
  calls: 200_000,
  /** At whatever could be guessed, or sends something to somebody, unless it has a count below. */
  attempts: 10,
  wrongPasswordsPerCaller: 100,
  resetMailsPerAddress: 3,
  /** From all callers together. It is higher than each one's limit, so that one guesser cannot lock the others out. */
  guessesPerLink: 100,
} as const;
