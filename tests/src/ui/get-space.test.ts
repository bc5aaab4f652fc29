import { ChakraProvider, type ChakraProviderProps, defaultSystem } from "@chakra-ui/react";
import { createElement, type ReactElement, type ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { I18nextProvider } from "react-i18next";
import { describe, expect, it, vi } from "vitest";
import { createActor, fromPromise, waitFor } from "xstate";
import { ERRORS } from "#core/contract/errors.ts";
import { newRoad } from "#core/survey/road/road.ts";
import { archiveMachine, type ArchiveRequest } from "#machines/archive/archive-machine.ts";
import { roadMachine } from "#machines/road/road-machine.ts";
import { type Handler, openFakeBrowser, reply } from "#tests/src/fake-browser.ts";

const OFFER = "Get more space";

/** A page on which a third space is open, so that only the refusal can name the right one. */
async function openPage(handler: Handler = () => {}) {
  const browser = await openFakeBrowser(handler, "/map?project=p1");
  const buttons = new Map<string, () => void>();
  vi.doMock("#src/ui/QuietButton.tsx", () => ({
    QuietButton: ({ children, onClick }) => void buttons.set(children, onClick),
  }));
  // A portal draws nothing without a DOM.
  vi.doMock("#src/ui/Modal.tsx", () => ({ Modal: ({ children }: { children: ReactNode }) => children }));
  vi.doMock("#src/state/auth.ts", () => ({ useAuth: () => ({ spaces: [{ id: "personal" }, { id: "open" }] }) }));
  vi.doMock("#src/state/server-data.ts", async (original) => ({ ...(await original<object>()), useList: () => ({}) }));
  const { i18n } = await import("#src/i18n/i18n.ts");
  await i18n.changeLanguage("en-US");
  const { useChosenSpace } = await import("#src/state/space.ts");
  useChosenSpace.setState({ id: "open" });

  function draw(element: ReactElement) {
    const translated = createElement(I18nextProvider, { i18n }, element);
    renderToStaticMarkup(createElement(ChakraProvider, { value: defaultSystem } as ChakraProviderProps, translated));
  }
  const place = () => [browser.location.pathname, useChosenSpace.getState().id];
  return { ...browser, buttons, draw, place };
}

describe("a refused backup or restore", () => {
  async function refused(code: string, request: ArchiveRequest, chosenSince = request) {
    const page = await openPage();
    const run = { id: "r1", job: { id: "j1", status: "failed" }, failure: { code, level: "error", params: {} } };
    const actor = createActor(archiveMachine.provide({ actors: { start: fromPromise(async () => run) as never } }));
    actor.start().send({ type: "start", request });
    const state = await waitFor(actor, (snapshot) => snapshot.matches("ready"));
    vi.doMock("#src/features/archives/use-archive.ts", () => ({ useArchive: () => [state, vi.fn()] }));
    const { ArchiveDialog } = await import("#src/features/archives/ArchiveDialog.tsx");
    const props = { title: "", startLabel: "", request: chosenSince, outcome: vi.fn(), children: null };
    page.draw(createElement(ArchiveDialog, props));
    return page;
  }

  it("closes, and leads to the personal space's plans after a backup", async () => {
    const { buttons, place } = await refused("backupOverQuota", { projectId: "p1" });
    const { openDialog, usePanels } = await import("#src/state/panels.ts");
    openDialog({ kind: "backup", project: { id: "p1", name: "Site" } });
    buttons.get(OFFER)();
    expect([...place(), usePanels.getState().dialog]).toEqual(["/vip", "personal", null]);
  });

  it("leads to the space that a restore tried, though another has been chosen since", async () => {
    const into = (spaceId: string) => ({ fileVersionId: "v1", spaceId });
    const { buttons, place } = await refused("restoreOverQuota", into("full"), into("other"));
    buttons.get(OFFER)();
    expect(place()).toEqual(["/vip", "full"]);
  });

  it("offers no space where that would not help", async () => {
    const { buttons } = await refused("backupSourceDamaged", { projectId: "p1" });
    expect(buttons.has(OFFER)).toBe(false);
  });
});

describe("a refused road", () => {
  const road = newRoad({});

  async function refused({ code, status }: { code: string; status: number }) {
    const page = await openPage();
    const save = fromPromise(() => Promise.reject(Object.assign(new Error("No."), { code, status })));
    const editor = createActor(roadMachine.provide({ actors: { save: save as never } }), {
      input: { base: { versionId: "v1", versionNumber: 1, road }, road: { ...road, unit: "foot" } },
    });
    await waitFor(editor.start(), (snapshot) => snapshot.matches("refused"));
    vi.doMock("#src/state/road-editors.ts", () => ({
      useRoadEditors: (select) => select({ r1: { editor, state: "refused" } }),
    }));
    const { SaveTrouble } = await import("#src/features/roads/SaveTrouble.tsx");
    page.draw(createElement(SaveTrouble, { id: "r1", spaceId: "full" }));
    return { ...page, editor };
  }

  it("leads to its own space's plans, and keeps the unsaved change", async () => {
    const { buttons, place, editor } = await refused(ERRORS.quotaExceeded);
    buttons.get(OFFER)();
    expect([...place(), editor.getSnapshot().context.road.unit]).toEqual(["/vip", "full", "foot"]);
  });

  it("offers no space where that would not help", async () => {
    const { buttons } = await refused(ERRORS.notFound);
    expect([buttons.size > 0, buttons.has(OFFER)]).toEqual([true, false]);
  });

  it("offers the space that the server names, when it is new", async () => {
    const { status, code } = ERRORS.quotaExceeded;
    const params = { needed: "1 KB", free: "0 B", spaceId: "full" };
    const { toasts, location } = await openPage((_, response) =>
      reply(response, status, { code, msg: "", data: { params } }),
    );
    const { call } = await import("#src/api/client.ts");
    const creating = call("createRoad", { body: { spaceId: "full", name: "A1", road } }, { quiet: true });
    await expect(creating).rejects.toMatchObject({ code });
    expect(toasts).toMatchObject([{ action: { label: OFFER } }]);
    toasts[0].action.onClick();
    expect(location.pathname + location.search).toBe("/vip?space=full");
  });
});
