import { expect, it } from "vitest";
import { faultyFields, sensorFormMachine } from "#machines/sensor-form/sensor-form-machine.ts";
import { drive, failure } from "#tests/machines/drive.ts";

function filled(more = {}) {
  const run = drive(sensorFormMachine);
  const values = { serial: " ab 123", iccid: "8986 00b1 1912 3456 7890", contact: " a@example.test ", ...more };
  for (const [field, value] of Object.entries(values)) run.send({ type: "change", field, value });
  return { ...run, context: () => run.simulator.snapshot.context };
}

it("sends tidied values once, and keeps the contact for the next device", () => {
  const run = filled();
  run.send("submit");
  run.send("submit");
  expect(run.given("send")).toEqual([{ serial: "AB123", iccid: "898600B1191234567890", contact: "a@example.test" }]);
  run.succeed("send", null);
  expect(run.state()).toBe("sent");
  run.send("another");
  expect(run.context()).toMatchObject({
    values: { serial: "", iccid: "", contact: "a@example.test" },
    attempted: false,
  });
});

it("sends nothing while a field is wrong", () => {
  const run = filled({ iccid: "8986", contact: "Li" });
  run.send("submit");
  expect([run.state(), run.context().attempted, run.given("send")]).toEqual(["editing", true, []]);
  expect(faultyFields(run.context().values)).toEqual(["iccid", "contact"]);
});

it("doubts a check digit, again after a change, and sends when the user insists", () => {
  const run = filled({ iccid: "8900000000000000001" });
  run.send("submit");
  run.send({ type: "change", field: "iccid", value: "8900000000000000002" });
  run.send("submit");
  expect([run.state(), run.given("send")]).toEqual(["doubting", []]);
  run.send("submit");
  expect(run.given("send")).toMatchObject([{ iccid: "8900000000000000002" }]);
});

it("keeps what was typed through a failure, and tries again", () => {
  const run = filled();
  run.send("submit");
  run.fail("send", failure(429));
  expect(run.context()).toMatchObject({ error: "failed with 429 http", values: { serial: " ab 123" } });
  run.send("submit");
  expect([run.state(), run.context().error]).toEqual(["sending", null]);
});
