import { ERRORS } from "#core/contract/errors.ts";
import type { Feature } from "#core/survey/features.ts";
import { NO_SETUP } from "#core/survey/layer.ts";
import type { Harness } from "#machines/harness.ts";
import { outboxMachine } from "./outbox-machine.ts";
import type { Current, WaitingEdit } from "./waiting-edit.ts";

const point = (name: string, code = ""): Feature => ({
  id: 1,
  shape: "point",
  name,
  code,
  attributes: {},
  vertices: [{ north: 3362400, east: 541200, height: 12.5 }],
});

const edit: WaitingEdit = {
  id: "edit-1",
  madeAt: 1,
  layer: { id: "layer-1", name: "Topo", baseId: "base-1", geographic: false, steps: [], setup: NO_SETUP },
  start: { id: "version-1", number: 1 },
  reverses: false,
  changes: [{ id: 1, before: point("P1"), feature: point("CP1") }],
  clashes: [],
  refusal: null,
};

const current = (feature: Feature): Current => ({
  version: { id: "version-2", number: 2 },
  features: [feature],
  authors: [{ name: "Editor", at: "2025-01-01T08:00:00.000Z", featureIds: [1] }],
  freeIds: [],
});

export const outboxHarness: Harness = {
  machine: outboxMachine,
  events: [
    { type: "add", edit },
    { type: "restore", edits: [edit] },
    { type: "elsewhere", id: edit.id, edit },
    { type: "choose", id: edit.id, featureIds: [1], side: "mine", newId: "edit-2" },
    { type: "retry", ids: [edit.id] },
    { type: "discard", ids: [edit.id] },
  ],
  ports: {
    send: {
      output: { id: "version-3", number: 3 },
      errors: { clash: { ...ERRORS.editClash, message: "Someone else changed the same features." } },
    },
    compare: { output: current(point("BM1")), otherOutputs: { "another field": current(point("P1", "KERB")) } },
  },
};
