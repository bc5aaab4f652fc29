import type { Harness } from "#machines/harness.ts";
import { sensorFormMachine } from "./sensor-form-machine.ts";

export const sensorFormHarness: Harness = {
  machine: sensorFormMachine,
  events: [
    { type: "change", field: "serial", value: "3456789" },
    { type: "change", field: "iccid", value: "8986 00B1 1912 3456 7890" },
    { type: "change", field: "contact", value: "office@example.com" },
    { type: "submit" },
  ],
  ports: {
    send: {
      errors: { tooMany: { code: "C00001006", status: 429, message: "Too many attempts. Try again in 10 min." } },
    },
  },
};
