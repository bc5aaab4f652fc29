import { onUnauthorized } from "#src/api/report.ts";
import { authActor } from "./auth-actor.ts";
import { languageActor } from "./language.ts";
import { setUploader, uploadsActor } from "./uploads-actor.ts";

/** Starts the actors and joins them. Call it before the first render, which may rewrite the address that they read. */
export function startClient(): void {
  let uploaderId: string | null = null;
  authActor.subscribe(({ context: { environment, failure, account } }) => {
    if (environment || failure) {
      languageActor.send({ type: "region", locationCenterCode: environment?.locationCenterCode ?? null });
    }
    const userId = account?.user.id ?? null;
    if (userId !== uploaderId) setUploader((uploaderId = userId));
  });
  onUnauthorized(() => authActor.send({ type: "unauthorized" }));
  window.addEventListener("online", () => uploadsActor.send({ type: "online" }));

  for (const actor of [languageActor, uploadsActor, authActor]) actor.start();
}
