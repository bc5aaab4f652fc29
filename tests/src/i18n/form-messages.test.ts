import { expect, it } from "vitest";
import { z } from "zod";
import { formErrors } from "#src/i18n/form-messages.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { noteText } from "#src/i18n/notes.ts";

const message = (language: string, field: z.ZodType, value: unknown, label = "X") =>
  formErrors(i18n.getFixedT(language), z.object({ field }), { field: value }, { field: label }).field;

it.each([
  [z.string(), undefined, "Please enter X"],
  [z.string().trim().min(1), "  ", "Please enter X"],
  [z.email(), "", "Please enter X"],
  [z.number(), null, "Please enter X"],
  [z.string().min(8), "short", "X must have at least 8 characters"],
  [z.string().max(1), "ab", "X must have at most 1 character"],
  [z.string().length(4), "ab", "X must have exactly 4 characters"],
  [z.number().min(-180), -181, "X must be at least -180"],
  [z.number().max(90), 91, "X must be at most 90"],
  [z.number().positive(), 0, "X must be greater than 0"],
  [z.number().lt(2), 2, "X must be less than 2"],
  [z.coerce.number(), "12 m", "X must be a number"],
  [z.number(), NaN, "X must be a number"],
  [z.int(), 1.5, "X must be a whole number"],
  [z.email(), "anna", "X must be an e-mail address, such as name@example.com"],
  [z.enum(["a"]), "b", "X is not valid"],
  [z.string().optional(), undefined, undefined],
])("words fault %#", (field, value, expected) => {
  expect(message("en-US", field, value)).toBe(expected);
});

it("speaks Russian, with its plurals, and Chinese", () => {
  expect(message("ru-RU", z.string(), undefined, "Имя")).toBe("Пожалуйста, введите «Имя»");
  expect([21, 8].map((length) => message("ru-RU", z.string().min(length), "a"))).toEqual([
    "X: не менее 21 символа",
    "X: не менее 8 символов",
  ]);
  expect(message("zh-CN", z.string(), undefined, "名称")).toBe("请输入名称");
});

it("names a nested field by its path", () => {
  const schema = z.object({ shift: z.array(z.number()) });
  expect(formErrors(i18n.t, schema, { shift: [1, "a"] }, { "shift.1": "ΔY" })).toEqual({
    "shift.1": "ΔY must be a number",
  });
});

it("keeps a note's parameters as text, even those that look like options or placeholders", () => {
  i18n.addResources("en-US", "translation", { "notes.probe_other": "{{count}}: {{lng}} {{name}}" });
  const params = { count: 2, lng: "ru-RU", name: "<b>$t(form.invalid) {{count}}" };
  expect(noteText(i18n.t, { code: "probe", params })).toBe("2: ru-RU <b>$t(form.invalid) {{count}}");
});
