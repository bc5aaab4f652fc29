import { isVisiting } from "./visit.ts";
import { navigate } from "wouter/use-browser-location";
import type { Failure } from "#machines/failure.ts";
import { showToast } from "#src/ui/toast.ts";
import { CLIENT_CODES } from "./api-error.ts";

const FORBIDDEN_PAGE = "/403";

const unauthorizedListeners = new Set<() => void>();

export function onUnauthorized(listener: () => void): void {
  unauthorizedListeners.add(listener);
}

/** Tells the user of a failure. `quiet` leaves that to the caller, except for 401 and 403, which change the page. */
export function report({ code, status, message }: Failure, { quiet = false } = {}): void {
  if (code === CLIENT_CODES.cancelled) return;
  // A share link needs no account, so its page is never left.
  const changesPage = (status === 401 || status === 403) && !isVisiting();
  if (!quiet || changesPage) showToast({ type: "error", title: message });
  if (!changesPage) return;
  if (status === 401) for (const listener of unauthorizedListeners) listener();
  if (status === 403 && location.pathname !== FORBIDDEN_PAGE) {
    navigate(`${FORBIDDEN_PAGE}?${new URLSearchParams({ redirect: location.pathname + location.search })}`);
  }
}
