import { useEffect, useEffectEvent, useState } from "react";
import { useSearchParams } from "wouter";
import { LOOP_WINDOW_MS } from "#machines/auth/sign-on.ts";
import { localStore, sessionStore } from "#src/api/storage.ts";
import { useBrand } from "#src/state/brand.ts";
import { useReply, useWrite } from "#src/state/server-data.ts";

/** In the sign-in page's address, it keeps the page from going on to the provider by itself. */
export const PASSWORD_PARAMETER = "password";

/** Not after signing out or pressing Back, which it would undo, and not twice running, which would be a loop. */
function mayLeaveUnasked(): boolean {
  const lastLeft = sessionStore.providerVisit.get()?.at ?? 0;
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return !localStore.signedOut.get() && navigation?.type !== "back_forward" && Date.now() - lastLeft > LOOP_WINDOW_MS;
}

/** The brand's sign-on provider, and the way to it. Nothing happens unasked until `isReady`. */
export function useProvider(redirect: string, isReady: boolean) {
  const brand = useBrand().code;
  const [query] = useSearchParams();
  const provider = useReply("getSignOnProvider", { query: { brand } });
  const begin = useWrite("beginProviderSignOn", [], { quiet: true });
  const [mayLeave] = useState(() => !query.has(PASSWORD_PARAMETER) && mayLeaveUnasked());

  function leave() {
    sessionStore.providerVisit.set({ at: Date.now(), redirect, connecting: false });
    // The provider still remembers who signed out, and the next person at this browser may be another.
    const askAgain = localStore.signedOut.get() !== null;
    begin.mutate({ body: { brand, redirect, askAgain } }, { onSuccess: (reply) => location.assign(reply.location) });
  }

  const leavesUnasked = isReady && mayLeave && provider.data?.automatic === true;
  const leaveUnasked = useEffectEvent(() => mayLeaveUnasked() && leave());
  useEffect(() => {
    if (leavesUnasked) leaveUnasked();
  }, [leavesUnasked]);

  return { provider, begin, leave };
}
