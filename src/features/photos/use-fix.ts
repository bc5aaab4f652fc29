import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type Fix, intersect } from "#core/survey/photos/intersect.ts";
import { type PhotoMark, sightingsOf } from "#core/survey/photos/measured.ts";
import { meetGround } from "#core/survey/photos/on-ground.ts";
import { carrierOf } from "#core/survey/surface/carry.ts";
import { type Content, heightsOver, isElevation, useContents } from "#src/state/contents.ts";
import { useLayers } from "#src/state/project.ts";
import { type OpenTask, useChoices, useMarking } from "./use-task.ts";

/** A layer's numbers can be brought into the task's grid, without a guess. */
export const isBeside = ({ grid }: OpenTask, { version: { placement } }: Layer): boolean =>
  Boolean(grid.system && placement) && (grid.system?.kind === "local") === (placement?.system.kind === "local");

/** The surfaces and elevation models that one mark could lie on, and the chosen one. */
export function useGrounds(open: OpenTask): { grounds: Content[]; ground: Content | undefined } {
  const layers = useLayers().data ?? [];
  const { contents } = useContents(
    layers.filter((layer) => ["surface", "raster"].includes(layer.kind) && isBeside(open, layer)),
  );
  const grounds = useMemo(() => contents.filter((content) => content.tin ?? isElevation(content)), [contents]);
  const id = useChoices(({ surfaceId }) => surfaceId);
  // A photo shows roofs and trees, which a surface model has and a terrain model has not.
  const usual = grounds.findLast(({ layer }) => /dsm/i.test(layer.name)) ?? grounds.at(-1);
  return { grounds, ground: id === "" ? undefined : (grounds.find(({ layer }) => layer.id === id) ?? usual) };
}

/** The one that a saved point was measured on. */
export const groundOf = (grounds: Content[], surface: Fix["surface"]): Content | undefined =>
  grounds.find(({ layer }) => layer.id === surface?.id) ?? grounds.find(({ layer }) => layer.name === surface?.name);

export async function fixOf({ cameras, task, grid }: OpenTask, marks: PhotoMark[], ground?: Content): Promise<Fix> {
  const sightings = sightingsOf(cameras, marks);
  if (sightings.length !== 1 || !ground) return intersect(sightings, task.sharedSigma);
  const { clashes, notes } = carrierOf(ground.origin, grid);
  if (clashes.length > 0) throw new Refusal("photos.groundHeightsDiffer");
  const fix = await meetGround(sightings[0]!, (spots) => heightsOver(ground, spots, grid), task.sharedSigma);
  const said = { code: "photos.onGround", level: "info", params: { name: ground.layer.name } } as const;
  return {
    ...fix,
    surface: { id: ground.layer.id, name: ground.layer.name },
    notes: [said, ...fix.notes, ...notes.filter(({ code }) => code === "terrain.heightsUnstated")],
  };
}

/** Of the marks as they stand. While `isStale`, it is still that of the marks before. */
export function useFix(open: OpenTask): { fix?: Fix; error: Error | null; isStale: boolean } {
  const [{ marks }, { ground }] = [useMarking(), useGrounds(open)];
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["photoFix", open.layer.version.id, marks, ground?.layer.version.id],
    enabled: marks.length > 0,
    gcTime: 0,
    retry: false,
    networkMode: "always",
    placeholderData: keepPreviousData,
    queryFn: () => fixOf(open, marks, ground),
  });
  return { fix: marks.length > 0 && !error ? data : undefined, error, isStale: isPlaceholderData };
}
