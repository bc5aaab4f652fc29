import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Batch } from "#core/formats/reader.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Sorted } from "#core/survey/spatial-index.ts";
import { INDEX_THREAD } from "#server/platform/locations.ts";
import type { Run } from "./index-thread.ts";

/** Projects a long table's positions on another core while its rows are read, and sorts them while it is stored. */
export class IndexAhead {
  /** Undefined unless a table has been watched. */
  sorted: Promise<Sorted> | undefined;
  #thread: Worker | undefined;

  async *watch(batches: AsyncIterable<Batch>, system: CoordinateSystem | null): AsyncIterable<Batch> {
    const thread = (this.#thread = new Worker(INDEX_THREAD, {
      workerData: system,
      resourceLimits: { maxYoungGenerationSizeMb: 2 },
    }));
    this.sorted = once(thread, "message").then(([sorted]) => sorted as Sorted);
    // Nobody asks for it when the read ends in a question.
    this.sorted.catch(() => {});
    for await (const batch of batches) {
      const [north, east] = [batch.table.north.slice(), batch.table.east.slice()];
      thread.postMessage({ north, east, progress: batch.progress } satisfies Run, [north.buffer, east.buffer]);
      yield batch;
    }
    thread.postMessage(null);
  }

  async stop(): Promise<void> {
    await this.#thread?.terminate();
  }
}
