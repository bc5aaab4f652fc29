/** Decides which process gets a job that is ready. The job's row stays the truth: one that is given twice is claimed once. */
export interface Dispatch {
  workerId: number;
  /** Offers the jobs that are ready, and returns at most `room` of those on offer for this process. */
  deal(readyIds: string[], room: number): Promise<string[]>;
  /** The processes that are alive. */
  workerIds(): Promise<number[]>;
  /** How often to look for the jobs of one that has died. Left out: only at the start. */
  patrolMs?: number;
  close(): Promise<void>;
}

export const LOCAL_DISPATCH: Dispatch = {
  workerId: 0,
  deal: async (readyIds, room) => readyIds.slice(0, room),
  // Asked only at the start, when whatever was running has been interrupted.
  workerIds: async () => [],
  close: async () => {},
};
