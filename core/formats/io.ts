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
