import { expect, it, vi } from "vitest";
import { withinChunkTimeout } from "#src/app/lazy-page.ts";
import { APP_ROUTES } from "#src/app/routes.ts";

it("gives the workspace's routes one page, and /vip a layout of its own", () => {
  const pageAt = (path: string) =>
    Reflect.get(
      APP_ROUTES.find((route) => route.path === path),
      "page",
    );
  const workspace = "/folder /file /datalist /datalist-gis /rtk /rtkimg /rtkmodel /road /map".split(" ");
  expect(new Set(workspace.map(pageAt))).toEqual(new Set([pageAt("/map")]));
  expect(pageAt("/vip")).not.toBe(pageAt("/map"));
});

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
