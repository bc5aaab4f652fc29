/** A named run of bytes that a reader may read in any order. */
export interface Source {
  /** Its relative path within the import. */
  name: string;
  size: number;
  read(offset: number, length: number): Promise<Uint8Array>;
  stream(): AsyncIterable<Uint8Array>;
}

/** Where a writer's bytes go. The promise is the back-pressure. */
export interface Sink {
  write(bytes: Uint8Array): Promise<void>;
}

export type SqlValue = string | number | bigint | Uint8Array | null;

/** One SQLite database. Every call throws a plain `Error` for what SQLite refuses. */
export interface SqlDatabase {
  /** Statements without parameters or results. */
  exec(sql: string): void;
  /** Prepares a statement once, to be run many times. */
  prepare(sql: string): (...values: SqlValue[]) => void;
  /** Each row is its values in the order selected. Integers are `bigint`, so that none is rounded. */
  rows(sql: string, ...values: SqlValue[]): Iterable<SqlValue[]>;
}

/** SQLite, for GeoPackage. The database lasts only while `work` runs. */
export interface Sqlite {
  read<T>(source: Source, work: (database: SqlDatabase) => T | Promise<T>): Promise<T>;
  /** `work` fills an empty database, whose bytes then go to `sink`. */
  write<T>(sink: Sink, work: (database: SqlDatabase) => T | Promise<T>): Promise<T>;
}
