import type { LayerToExport } from "#core/formats/export/place-layer.ts";
import { takeRows } from "#core/survey/feature-table.ts";
import { resurveyList } from "#core/survey/quality/resurvey.ts";
import type { Verdict } from "#core/survey/quality/verdict.ts";
import { type Say, wordingOf } from "#core/survey/quality/wording.ts";
import { TextColumnBuilder } from "#core/survey/text-column.ts";

/** The points to shoot again, as a layer that any point format can take to the controller, with one column for why. */
export function resurveyLayer(name: string, verdict: Verdict, say: Say): LayerToExport {
  const list = resurveyList(verdict, wordingOf(verdict, say), say("decision.rejected"));
  const reasons = new TextColumnBuilder(list.length);
  for (const { why } of list) reasons.add(why);
  const { table, space } = verdict.job;
  const listed = takeRows(
    { ...table, attributes: [] },
    list.map(({ row }) => row),
  );
  return {
    name,
    table: { ...listed, attributes: [{ name: say("report.reason"), values: reasons.finish() }] },
    system: space.system,
    coordinates: space.geographic ? "geographic" : "grid",
  };
}
