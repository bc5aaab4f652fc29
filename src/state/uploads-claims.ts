import { APP_NAME } from "#src/api/brand.ts";

/** How long another tab has to say that an upload is its own. */
const ROLL_CALL_MS = 500;
const CHANNEL = `${APP_NAME}:uploads`;

/**
 * Makes this tab the only one that sends an upload, until the signal aborts. It resolves once that is so: at once
 * after a reload, or when the tab that has the upload closes or has done with it.
 */
export function claim(fid: string, signal: AbortSignal): Promise<void> {
  // Web Locks exist only on HTTPS and localhost, and an office server often has neither.
  return navigator.locks ? claimByLock(fid, signal) : claimByRollCall(fid, signal);
}

function claimByLock(fid: string, signal: AbortSignal): Promise<void> {
  return new Promise((granted) => {
    const hold = () => {
      if (signal.aborted) return undefined;
      granted();
      return new Promise((release) => signal.addEventListener("abort", release));
    };
    navigator.locks.request(`${CHANNEL}:${fid}`, { signal }, hold).catch(() => {});
  });
}

/** Of the tabs that want an upload, the one that has wanted it longest has it. The others ask until it falls silent. */
function claimByRollCall(fid: string, signal: AbortSignal): Promise<void> {
  const channel = new BroadcastChannel(`${CHANNEL}:${fid}`);
  const since = Date.now() + Math.random();
  let isContested = false;
  channel.addEventListener("message", ({ data: theirs }: MessageEvent<number>) => {
    if (theirs < since) isContested = true;
    else channel.postMessage(since);
  });

  return new Promise((granted) => {
    channel.postMessage(since);
    const timer = setInterval(() => {
      if (isContested) {
        isContested = false;
        channel.postMessage(since);
      } else {
        clearInterval(timer);
        granted();
      }
    }, ROLL_CALL_MS);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      channel.close();
    });
  });
}
