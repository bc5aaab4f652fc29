import type { TFunction } from "i18next";
import { waitFor } from "xstate";
import type { RoadExportRequest } from "#core/contract/schemas/roads.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import { heightNotes, stakeList, type StakeOrder, stakeTable } from "#core/survey/road/stake-list.ts";
import { call } from "#src/api/client.ts";
import { saveAddress } from "#src/api/download.ts";
import type { OpenRoad, useSay } from "#src/features/roads/use-road.ts";
import { createLayer } from "#src/state/editing.ts";

/** Resolves to the new layer's name, and what there is to say of its heights. */
export async function saveStakesAsLayer(
  { info, road, design }: OpenRoad,
  projectId: string,
  order: StakeOrder,
  heights: Parameters<typeof stakeList>[2],
  say: ReturnType<typeof useSay>,
) {
  const stakes = stakeList(design, order, heights);
  const table = stakeTable(design, stakes, say, heights.depth);
  const features = stakes.map((_, row) => featureAt(table, row));
  const name = `${info.name} - ${say("file.stakes")}`;
  await createLayer({ projectId, name, system: road.system, features }, { quiet: true });
  return { name, notes: heightNotes(stakes) };
}

export async function downloadRoad(t: TFunction, { info, editor }: OpenRoad, request: RoadExportRequest) {
  // The file is made from what the server has, which must be what is on the screen.
  editor.send({ type: "saveNow" });
  const rested = await waitFor(editor, ({ value }) => !["typing", "saving", "comparing"].includes(value));
  if (!rested.matches("saved")) throw new Error(t("roads.export.unsaved"));
  const body = { ...request, versionId: rested.context.base.versionId };
  const file = await call("exportRoad", { params: { id: info.id }, body }, { quiet: true });
  await saveAddress(file);
  return file;
}
