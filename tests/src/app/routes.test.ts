import { expect, it, vi } from "vitest";
import { withinChunkTimeout } from "#src/app/lazy-page.ts";
import { APP_ROUTES } from "#src/app/routes.ts";

const OPEN =
  "/uav/privacy/:language /uav/service/:language /uav/liftban /ship/privacy/:language /ship/service/:language /user-center /submitsensorinfo /notice/updatesim";
const GUARDED = "/folder /file /datalist /datalist-gis /rtk /rtkimg /rtkmodel /road /map /vip";

it.each([...OPEN.split(" ").map((path) => [path, true]), ...GUARDED.split(" ").map((path) => [path, undefined])])(
  "%s has a page, and its noAuth is %s",
  (path, noAuth) => {
    const route = APP_ROUTES.find((each) => each.path === path);
    expect(route).toHaveProperty("page");
    expect(route.noAuth).toBe(noAuth);
  },
);

it("gives up on a page's code after 120 seconds", async () => {
  vi.useFakeTimers();
  const failed = vi.fn();
  withinChunkTimeout(new Promise(() => {})).catch(failed);
  await vi.advanceTimersByTimeAsync(119_999);
  expect(failed).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(failed).toHaveBeenCalled();
  vi.useRealTimers();
});
