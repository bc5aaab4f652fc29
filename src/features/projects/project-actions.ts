import { openProject } from "#src/state/project.ts";
import { attempt, useWrite } from "#src/state/server-data.ts";
import { useSpace } from "#src/state/space.ts";

export function useOpenSample() {
  const spaceId = useSpace().id;
  const sample = useWrite("openSampleProject", ["project", "layer"]);
  return {
    pending: sample.isPending,
    open: () => attempt(sample.mutateAsync({ body: { spaceId } }), ({ id }) => openProject(id)),
  };
}
