import { useQueries } from "@tanstack/react-query";
import { LIMITS } from "#core/contract/limits.ts";
import { replyOptions } from "#src/state/server-data.ts";
import { useSpaces } from "#src/state/space.ts";

/** The projects that the user may add a layer to, in every space. */
export function useTargetProjects(enabled: boolean) {
  const spaces = useSpaces().filter(({ role }) => role !== "viewer");
  const lists = useQueries({
    queries: spaces.map(({ id }) => ({
      ...replyOptions("listProjects", { query: { spaceId: id, pageSize: LIMITS.pageSize } }),
      enabled,
    })),
  });
  return lists.flatMap(({ data }, i) =>
    (data?.items ?? []).map((project) => ({
      ...project,
      title: i === 0 ? project.name : `${spaces[i]!.name} / ${project.name}`,
    })),
  );
}
