import { expect, test } from "vitest";
import { readTemplate, writeTemplate } from "#core/contract/schemas/layer-templates.ts";

const columns = [
  { name: "Состояние", type: "choice", choices: ["良好", "Rotten"] },
  { name: "Seen", type: "date" },
];
const file = {
  format: "cloud-survey-layer-template",
  version: 1,
  name: "Poles",
  columns,
  style: { colour: "#112233" },
};

test("a template holds the columns and the look, and nothing of the one layer", () => {
  const style = { colour: "#112233", visible: false, order: 3, surveyDate: "2024-05-03" };
  const text = writeTemplate({ name: "Poles", columns: columns.map((column) => ({ ...column, key: "old" })), style });
  expect(JSON.parse(text)).toEqual(file);
  expect(readTemplate(`\ufeff${text}`)).toEqual({ name: "Poles", columns, style: file.style });
});

test.each([
  [JSON.stringify(file).slice(0, -9), { fault: "notJson" }],
  ["null", { fault: "notTemplate" }],
  [{ format: "other" }, { fault: "notTemplate" }],
  [{ version: 2 }, { fault: "newer" }],
  [{ columns: [columns[0], { name: "a", type: "blob" }] }, { fault: "damaged", place: "columns.1.type" }],
  [{ columns: [columns[0], columns[0]] }, { fault: "damaged", place: "columns" }],
  [{ style: { colour: "red" } }, { fault: "damaged", place: "style.colour" }],
])("a bad template says what is wrong: %j", (change, fault) => {
  expect(readTemplate(typeof change === "string" ? change : JSON.stringify({ ...file, ...change }))).toEqual(fault);
});
