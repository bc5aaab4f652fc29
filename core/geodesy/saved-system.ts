import { Refusal } from "./refusal.ts";
import { coordinateSystem } from "./system-schema.ts";
import type { CoordinateSystem } from "./system.ts";

export function systemOfJson(text: string): CoordinateSystem {
  let saved: { version?: unknown };
  try {
    saved = JSON.parse(text) as typeof saved;
  } catch {
    throw new Refusal("systemUnreadable");
  }
  if (typeof saved.version === "number" && saved.version > 2) throw new Refusal("systemFromNewerVersion");
  const { data, error } = coordinateSystem.safeParse(saved);
  if (data) return data;
  const issue = error.issues[0]!;
  const path = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0]] : issue.path;
  throw new Refusal("systemBadSaved", { field: path.join(".") });
}
