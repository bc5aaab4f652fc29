import type { TFunction } from "i18next";
import type { core, ZodType } from "zod";

/** The first fault of each field, by its dotted path, which is also its key in `labels`. Empty when all is well. */
export function formErrors(
  t: TFunction,
  schema: ZodType,
  values: unknown,
  labels: Record<string, string>,
): Record<string, string> {
  const errors: Record<string, string> = {};
  for (const issue of schema.safeParse(values).error?.issues ?? []) {
    const field = issue.path.join(".");
    const label = labels[field] ?? labels[String(issue.path[0])] ?? field;
    errors[field] ??= isBlank(valueAt(values, issue.path)) ? t("form.required", { label }) : describe(t, issue, label);
  }
  return errors;
}

function valueAt(values: unknown, path: PropertyKey[]): unknown {
  return path.reduce<unknown>((value, key) => Reflect.get(Object(value), key), values);
}

function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && value.trim() === "");
}

function describe(t: TFunction, issue: core.$ZodIssue, label: string): string {
  if (issue.code === "invalid_type" && issue.expected === "number") return t("form.number", { label });
  if (issue.code === "invalid_type" && issue.expected === "int") return t("form.integer", { label });
  if (issue.code === "invalid_format" && issue.format === "email") return t("form.email", { label });
  if (issue.code !== "too_small" && issue.code !== "too_big") return t("form.invalid", { label });

  const isLow = issue.code === "too_small";
  const limit = Number(isLow ? issue.minimum : issue.maximum);
  if (issue.origin === "string") {
    const length = { label, count: limit };
    if (issue.exact) return t("form.exactLength", length);
    return isLow ? t("form.minLength", length) : t("form.maxLength", length);
  }
  if (issue.origin !== "number" && issue.origin !== "int") return t("form.invalid", { label });
  if (issue.inclusive) return isLow ? t("form.atLeast", { label, limit }) : t("form.atMost", { label, limit });
  return isLow ? t("form.above", { label, limit }) : t("form.below", { label, limit });
}
