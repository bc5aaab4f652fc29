import { onUnauthorized } from "#src/api/report.ts";
import { userIdKey } from "#src/api/storage.ts";
import { authActor } from "./auth-actor.ts";
import { outboxActor } from "./editing-actor.ts";
import { languageActor } from "./language.ts";
import { isLeavingRegion, regionActor } from "./region-actor.ts";
import { saveRoadsNow } from "./road-editors.ts";
import { hasUnkeptWork, takeUpWork } from "./unfinished-work.ts";
import { uploadsActor } from "./uploads-actor.ts";

/** Starts the actors and joins them. Call it before the first render, which may rewrite the address that they read. */
export function startClient(): void {
  let shownUserId: string | null = null;
  authActor.subscribe(({ context: { environment, failure, account } }) => {
    if (environment || failure) {
      languageActor.send({ type: "region", locationCenterCode: environment?.locationCenterCode ?? null });
    }
    const userId = account?.user.id ?? null;
    if (userId === shownUserId) return;
    shownUserId = userId;
    if (!isLeavingRegion()) takeUpWork(userId);
  });
  onUnauthorized(() => authActor.send({ type: "unauthorized" }));
  for (const actor of [uploadsActor, outboxActor])
    window.addEventListener("online", () => actor.send({ type: "online" }));
  window.addEventListener("online", saveRoadsNow);
  window.addEventListener("beforeunload", (event) => hasUnkeptWork() && event.preventDefault());
  // Tabs share the token: after a change of user in another, this one would show one user and act as the other.
  window.addEventListener("storage", ({ key, newValue }) => {
    if (key === userIdKey() && shownUserId !== null && newValue !== shownUserId) location.reload();
  });

  for (const actor of [languageActor, regionActor, uploadsActor, outboxActor, authActor]) actor.start();
}
