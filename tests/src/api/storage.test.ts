import { expect, it, vi } from "vitest";
import { openFakeBrowser } from "#tests/src/fake-browser.ts";

async function open() {
  return { ...(await openFakeBrowser(() => {})), ...(await import("#src/api/storage.ts")) };
}

it.each([
  ["breadcrumbs", [{ label: "Мост", path: "/map" }], []],
  ["currentBreadcrumb", { label: "桥", path: "/map" }, null],
  ["folders", [{ id: "1", name: "Site" }], []],
  ["clientEnvironment", { clientId: "c" }, null],
])("keeps %s in session storage, and reads damage as empty", async (key, value, empty) => {
  const { sessionStore, sessionStorage } = await open();
  sessionStore[key].set(value);
  expect([JSON.parse(sessionStorage.getItem(key)), sessionStore[key].get()]).toEqual([value, value]);
  sessionStorage.setItem(key, "{broken");
  expect(sessionStore[key].get()).toEqual(empty);
});

it("reads blocked storage as empty", async () => {
  const { localStore, storedToken } = await open();
  vi.spyOn(console, "warn").mockImplementation(() => {});
  vi.stubGlobal("localStorage", null);
  localStore.token.set("secret");
  expect(storedToken()).toBeNull();
});
