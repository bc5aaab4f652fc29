import { HOUR } from "./time.ts";
import { log } from "./log.ts";

/** Runs the chores now and then hourly, one after another. Returns the way to stop. */
export function startSweeper(chores: (() => Promise<void>)[]): () => Promise<void> {
  let sweeping = Promise.resolve();
  const sweep = () => {
    for (const chore of chores)
      sweeping = sweeping.then(chore).catch((error) => log.error({ err: error }, "A clean-up failed"));
  };
  sweep();
  const timer = setInterval(sweep, HOUR);
  return () => {
    clearInterval(timer);
    return sweeping;
  };
}
