import { checkJsonDepth } from "#core/formats/json-depth.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { codeSet } from "#core/survey/codes/code-set-schema.ts";
import type { CodeSet } from "#core/survey/codes/code-set.ts";

const KIND = "cloud-survey-code-set";
const FORMAT_VERSION = 1;

export const savedCodeSet = (set: CodeSet): string =>
  JSON.stringify({ kind: KIND, version: FORMAT_VERSION, ...set }, null, 2);

export function checkCodeSet(candidate: unknown): CodeSet {
  const { data, error } = codeSet.safeParse(candidate);
  if (data) return data;
  throw new Refusal("codeSetInvalid", { field: error.issues[0]!.path.join(".") });
}

export function parseSavedCodeSet(text: string): CodeSet {
  checkJsonDepth(text);
  let saved: Record<string, unknown>;
  try {
    saved = JSON.parse(text) as Record<string, unknown>;
  } catch {
    throw new Refusal("codeSetDamaged");
  }
  const { kind, version, ...set } = saved;
  if (kind !== KIND) throw new Refusal("codeSetDamaged");
  if (version !== FORMAT_VERSION) throw new Refusal("codeSetNewer");
  return checkCodeSet(set);
}
