import { HOUR } from "./time.ts";

/** Runs the chores now and then hourly, one after another. Returns the way to stop. */
export function startSweeper(chores: (() => Promise<void>)[]): () => Promise<void> {
  let sweeping = Promise.resolve();
  const sweep = () => {
    for (const chore of chores) sweeping = sweeping.then(chore).catch((error) => console.error("Clean-up:", error));
  };
  sweep();
  const timer = setInterval(sweep, HOUR);
  return () => {
    clearInterval(timer);
    return sweeping;
  };
}
