import { createActor, fromPromise } from "xstate";
import { pathOf } from "#core/contract/endpoint.ts";
import type { EndpointInput } from "#core/contract/endpoints.ts";
import { locatorMachine, type LocatorTrouble } from "#machines/crews/locator-machine.ts";
import { reporterMachine } from "#machines/crews/reporter-machine.ts";
import { call } from "#src/api/client.ts";
import { ApiError } from "#src/api/api-error.ts";
import { replyError } from "#src/api/error-catalogue.ts";
import { addressOf, http } from "#src/api/http.ts";
import { ROUTES } from "#src/api/routes.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { go } from "#src/state/address.ts";
import { useCrewDrawer } from "#src/state/crews.ts";
import { showToast } from "#src/ui/toast.ts";

/** Past the queue, since the token is the device's, and its refusal must not sign the user out. */
const report = (token: string, body: EndpointInput<"savePositions">["body"]) =>
  http(pathOf(ROUTES.savePositions), { method: "POST", body, headers: { Authorization: token } });

const reporter = reporterMachine.provide({
  actors: {
    enrol: fromPromise(async ({ input: { spaceId, simulation } }) => {
      if (!simulation) return call("shareOwnPosition", { body: { spaceId } }, { quiet: true });
      const { name, kind } = simulation;
      const device = await call("createDevice", { body: { spaceId, name, kind, simulated: true } }, { quiet: true });
      go({ device: device.id });
      return device;
    }),
    send: fromPromise(async ({ input: { token, positions } }) => {
      const { ok, status, _data } = await report(token, { positions });
      if (status === 401) throw new ApiError("", status, i18n.t("crews.cutOff"));
      if (!ok) throw replyError(status, _data);
    }),
    // By its own token, so that it cannot cut off another browser that has taken over.
    signOff: fromPromise<unknown, { token: string }>(({ input }) =>
      report(input.token, { positions: [], signOff: true }),
    ),
  },
});

export const simulator = createActor(reporter, { input: { now: Date.now } }).start();
export const sharer = createActor(reporter, { input: { now: Date.now } }).start();

/** A request that outlives its page may hold 64 KB. */
const POSITIONS_AT_PARTING = 100;

// Else a page that is closed, or signed out of, would pass for a silent device, and Back could resume its sharing.
window.addEventListener("pagehide", () => {
  for (const actor of [sharer, simulator]) {
    const { value, context } = actor.getSnapshot();
    if (value !== "off" && value !== "enrolling") {
      fetch(addressOf(pathOf(ROUTES.savePositions)), {
        method: "POST",
        headers: { Authorization: context.device!.token, "Content-Type": "application/json" },
        body: JSON.stringify({ positions: context.unsent.slice(-POSITIONS_AT_PARTING), signOff: true }),
        keepalive: true,
      }).catch(() => {});
    }
    actor.send({ type: "abandon" });
  }
});

const RESTING_MS = 15_000;
/** A position this old has missed the renewals that even a phone at rest gets. */
export const OLD_MS = 3 * RESTING_MS;
let stopWatching = () => {};

/** A phone stops locating when its screen goes dark, so the screen is kept on. */
function watch(): void {
  const fail = (trouble: LocatorTrouble) => locator.send({ type: "failed", trouble });
  if (!isSecureContext) return fail("insecure");
  let locatedAt = Date.now();
  function take({ coords: { latitude, longitude, accuracy, altitude, speed, heading } }: GeolocationPosition): void {
    const known = (value: number | null) => (value === null || Number.isNaN(value) ? undefined : value);
    const motion = { height: known(altitude), speed: known(speed), heading: known(heading) };
    const position = {
      time: (locatedAt = Date.now()),
      solution: "unknown" as const,
      latitude,
      longitude,
      accuracy,
      ...motion,
    };
    locator.send({ type: "located", position });
    sharer.send({ type: "position", position });
  }
  const options = { enableHighAccuracy: true, maximumAge: 0 };
  const refuse = (error: GeolocationPositionError) =>
    fail(error.code === error.PERMISSION_DENIED ? "denied" : "unavailable");
  const id = navigator.geolocation.watchPosition(take, refuse, options);
  // A watch says nothing of a phone at rest, which would then pass for a silent one.
  const resting = setInterval(() => {
    if (Date.now() - locatedAt >= RESTING_MS)
      navigator.geolocation.getCurrentPosition(take, null, { ...options, timeout: RESTING_MS });
  }, RESTING_MS);
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  const keepAwake = () => (lock = (navigator.wakeLock as WakeLock | undefined)?.request().catch(() => undefined));
  void keepAwake();
  document.addEventListener("visibilitychange", keepAwake);
  stopWatching = () => {
    navigator.geolocation.clearWatch(id);
    clearInterval(resting);
    document.removeEventListener("visibilitychange", keepAwake);
    void lock?.then((held) => held?.release());
    sharer.send({ type: "stop" });
  };
}

export const locator = createActor(
  locatorMachine.provide({ actions: { watch, unwatch: () => stopWatching() } }),
).start();

sharer.subscribe((snapshot) => {
  const isSharing = snapshot.matches("reporting");
  if (isSharing === useCrewDrawer.getState().isSharing) return;
  useCrewDrawer.setState({ isSharing });
  const { position } = locator.getSnapshot().context;
  // A phone at rest says nothing more until it moves.
  if (isSharing && position && Date.now() - position.time < OLD_MS) sharer.send({ type: "position", position });
  if (snapshot.matches("off") && snapshot.context.failure)
    showToast({ type: "warning", title: snapshot.context.failure.message, lasting: true });
});
