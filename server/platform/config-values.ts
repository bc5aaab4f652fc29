import { readFileSync } from "node:fs";
import { z } from "zod";

export const regionPrefix = z.string().regex(/^\/(?!(?:v1|assets)$)[\w-]+$/, "expected one path segment, such as /cn");

export const signOnAddress = z
  .string()
  .regex(/^(?:\/(?!\/)|https?:\/\/)\S*$/, "expected a path, or an http or https address");

/** By language, then by message key. */
export const languageTexts = z.record(z.string(), z.record(z.string(), z.string()));
export type LanguageTexts = z.infer<typeof languageTexts>;

export function readJson(path: string, context: z.RefinementCtx): unknown {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch (error) {
    context.addIssue(`expected a JSON file (${(error as Error).message})`);
    return z.NEVER;
  }
}

export const jsonFile = z.string().transform(readJson);
