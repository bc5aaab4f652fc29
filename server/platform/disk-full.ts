/** The system's, SQLite's and PostgreSQL's. SQLite reports a quota or a size limit only as a failed write. */
const CODES = ["ENOSPC", "EDQUOT", "EFBIG", "SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100"];

export const isDiskFull = (error: unknown): boolean => CODES.includes(Object(error).code);
