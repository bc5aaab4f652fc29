export interface Timer {
  id: number;
  label: string;
  dueAt: number;
  fire: () => void;
}

/** Unlike XState's SimulatedClock it stops at each timer, so one that is set by another starts from the right time. */
export class FakeClock {
  /** In milliseconds, from 0. */
  now = 0;
  /** The next to fire comes first. */
  timers: Timer[] = [];
  #count = 0;

  constructor(private readonly labelOfNewTimer: () => string) {}

  setTimeout(fire: () => void, delay: number): number {
    const timer = { id: ++this.#count, label: this.labelOfNewTimer(), dueAt: this.now + delay, fire };
    this.timers = [...this.timers, timer].sort((a, b) => a.dueAt - b.dueAt);
    return timer.id;
  }

  clearTimeout(id: number): void {
    this.timers = this.timers.filter((timer) => timer.id !== id);
  }

  advance(ms: number): void {
    if (!Number.isFinite(ms) || ms < 0) throw new RangeError("The clock only moves forward, by a finite time.");
    const end = this.now + ms;
    for (let next = this.timers[0]; next && next.dueAt <= end; next = this.timers[0]) {
      this.now = next.dueAt;
      this.clearTimeout(next.id);
      next.fire();
    }
    this.now = end;
  }
}
