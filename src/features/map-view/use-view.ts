import { useEffect, useEffectEvent, useRef } from "react";
import { workspaceCamera as camera } from "#src/map/camera.ts";
import type { Frame } from "#src/map/frame.ts";
import { useMapFocus } from "#src/state/map-focus.ts";
import { useLayers, useProject, useProjectOpen, useProjects } from "#src/state/project.ts";
import { useOpenRoadId, useRoadOnShow } from "#src/state/roads.ts";
import { useShowEverything } from "./use-zoom-to-fit.ts";
import { readView, writeView } from "./view-address.ts";

/** Safari refuses more than 100 changes of address in 30 s. */
const WRITE_PAUSE_MS = 350;

/** Names what the map is about. Null while that is still loading. */
function useSubject(frame: Frame): string | null {
  const open = useProjectOpen();
  const project = useProject().data;
  const layers = useLayers().data;
  const projects = useProjects().data;
  const [roadId, shownId] = [useOpenRoadId(), useRoadOnShow(({ road }) => road?.id)];
  if (roadId && roadId !== shownId) return null;
  if (!open) return projects ? JSON.stringify(frame) : null;
  return project && layers ? JSON.stringify([project.id, frame, layers.length > 0]) : null;
}

/** Keeps the view in the address, and fits the map to a new subject unless the address says where to look. */
export function useView(frame: Frame): void {
  const subject = useSubject(frame);
  const showEverything = useEffectEvent(useShowEverything());
  const addressed = useRef(false);
  const fitted = useRef<{ subject: string; roadId: string | null }>(undefined);
  const roadId = useOpenRoadId();

  useEffect(() => {
    function follow() {
      const view = readView(location.hash);
      addressed.current = view !== null;
      if (view) camera.jumpTo(view);
    }
    follow();
    window.addEventListener("popstate", follow);
    return () => window.removeEventListener("popstate", follow);
  }, []);

  useEffect(() => {
    if (subject === null) return;
    // Opening a road shows it, while closing one leaves the map where it is.
    if (fitted.current?.subject !== subject || (roadId && roadId !== fitted.current.roadId)) {
      useMapFocus.setState({ marker: null, hovered: null });
      if (!addressed.current) showEverything();
    }
    fitted.current = { subject, roadId };
    addressed.current = false;

    let timer: ReturnType<typeof setTimeout>;
    function writeSoon() {
      clearTimeout(timer);
      timer = setTimeout(() => {
        const view = camera.state.getState().live;
        addressed.current = false;
        if (view) history.replaceState(history.state, "", writeView(view));
      }, WRITE_PAUSE_MS);
    }
    writeSoon();
    const stop = camera.state.subscribe(({ live }, before) => live !== before.live && writeSoon());
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [subject, roadId]);
}
