import type { VectorLayer } from "#core/formats/vector-reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { noteOf } from "#core/survey/note.ts";

export type Stated = Pick<VectorLayer, "system" | "systemRefusal" | "isAssumed" | "missingSystemFile" | "heightUnit">;

/** The first definition that can be used. Features are still read when none can, and their system is then asked for. */
export async function statedSystem(...definitions: (string | undefined)[]): Promise<Stated> {
  let stated: Stated = {};
  for (const definition of definitions) {
    if (!definition?.trim()) continue;
    const { parseStatedSystem } = await import("#core/geodesy/parse-system.ts");
    try {
      return parseStatedSystem(definition);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      stated = { systemRefusal: stated.systemRefusal ?? noteOf(error) };
    }
  }
  return stated;
}
