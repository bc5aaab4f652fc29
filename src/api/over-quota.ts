import { navigate } from "wouter/use-browser-location";
import { ERRORS } from "#core/contract/errors.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { showToast } from "#src/ui/toast.ts";
import { ApiError } from "./api-error.ts";
import { isVisiting } from "./visit.ts";

export const isOverQuota = (error: unknown): error is ApiError =>
  error instanceof ApiError && error.code === ERRORS.quotaExceeded.code;

/** Leads to the plans of the space that was full, which for a copy need not be the one that is open. */
export function offerSpace({ message, params: { spaceId } }: ApiError, { quiet = false } = {}): void {
  const page = typeof spaceId === "string" ? `/vip?${new URLSearchParams({ space: spaceId })}` : "/vip";
  function onClick() {
    // A new page, so that nothing of a share link stays.
    if (isVisiting()) location.assign(page);
    else navigate(page, { state: { from: location.pathname + location.search + location.hash } });
  }
  // A quiet caller shows the message itself.
  const title = quiet ? i18n.t("orders.noRoom") : message;
  showToast({ type: "error", title, lasting: true, action: { label: i18n.t("orders.getSpace"), onClick } });
}
