import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { create } from "zustand";
import { MOST_MAPPED } from "#core/contract/endpoints/project-map.ts";
import { LAYER_COLOURS } from "#core/contract/layer-colours.ts";
import { id as idSchema } from "#core/contract/schemas/common.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { coloursApart } from "#core/survey/style/colours.ts";
import { inDrawingOrder } from "#core/survey/style/layer-style.ts";
import { isVisiting } from "#src/api/visit.ts";
import { go, usePlace } from "./address.ts";
import { useLayers, useProject } from "./project.ts";
import { replyOptions } from "./server-data.ts";

/** The open project counts among those whose dates are asked for. */
export const MOST_OTHERS = MOST_MAPPED - 1;

/** The projects that the address adds to the open one's map. */
export function useOtherProjectIds(): string[] {
  const [text, own] = [usePlace("with"), usePlace("project")];
  return useMemo(() => {
    const ids = own && !isVisiting() ? new Set(text?.split(".")) : [];
    return [...ids].filter((id) => id !== own && idSchema.safeParse(id).success).slice(0, MOST_OTHERS);
  }, [text, own]);
}

export const showOtherProjects = (ids: string[]): void => go({ with: ids.join(".") || null });

/** For this page alone: the other project keeps its own styles. */
const useSwitched = create<Record<string, boolean>>(() => ({}));

export const switchOtherLayer = ({ id, style }: Layer): void => useSwitched.setState({ [id]: !style.visible });

/** Each with its layers, bottom first, in colours that the open project's layers do not have. */
export function useOtherProjects() {
  const projectIds = useOtherProjectIds();
  const spaceId = useProject().data?.spaceId ?? "";
  const { data, error } = useQuery({
    ...replyOptions("getMapInfo", { body: { spaceId, projectIds } }),
    enabled: projectIds.length > 0 && spaceId !== "",
    placeholderData: keepPreviousData,
  });
  const switched = useSwitched();
  const taken =
    useLayers()
      .data?.map(({ style }) => style.colour)
      .join() ?? "";
  const projects = useMemo(() => {
    const asked = data?.projects.filter(({ id }) => projectIds.includes(id)) ?? [];
    const all = asked.flatMap(({ layers }) => layers);
    const colours = coloursApart(
      taken.split(","),
      all.map(({ style }) => style.colour),
      LAYER_COLOURS,
    );
    const styled = (layer: Layer): Layer => {
      const { id, style } = layer;
      return {
        ...layer,
        style: { ...style, colour: colours[all.indexOf(layer)]!, visible: switched[id] ?? style.visible },
      };
    };
    return asked.map((project) => ({ ...project, layers: inDrawingOrder(project.layers.map(styled)) }));
  }, [data, projectIds, switched, taken]);
  return { projects, error };
}
