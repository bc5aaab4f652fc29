import { useFrame, useThree } from "@react-three/fiber";
import { useEffect, useEffectEvent, useRef } from "react";
import type { Object3D, PerspectiveCamera } from "three";
import { type Aim, type Hit, useStage } from "./stage.ts";
import { Stream, type Tree } from "./stream.ts";

interface Props {
  /** Called again, and everything loaded anew, whenever it is another function. */
  grow: () => Tree;
  budget: number;
  pick: (shown: Object3D[], aim: Aim) => Hit | null;
}

/** While the view moves it draws less, so that it keeps up. */
const SHARE_IN_MOTION = 0.3;
/** Pieces that arrive this close together share a frame, which without a GPU can take longer than they did. */
const GATHER_MS = 80;

export function Streamed({ grow, budget, pick }: Props) {
  const [stage, scene, invalidate] = [
    useStage(),
    useThree((state) => state.scene),
    useThree((state) => state.invalidate),
  ];
  const current = useRef<Stream>(undefined);
  const pickIn = useEffectEvent(pick);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function drawSoon() {
      timer ??= setTimeout(() => {
        timer = undefined;
        invalidate();
      }, GATHER_MS);
    }
    const stream = (current.current = new Stream(grow(), drawSoon, stage.onFailure));
    const picker = (aim: Aim) => pickIn(stream.shown, aim);
    scene.add(stream.group);
    stage.pickers.add(picker);
    invalidate();
    return () => {
      clearTimeout(timer);
      stage.pickers.delete(picker);
      for (const tally of [stage.busy, stage.points]) tally.delete(stream);
      stream.group.removeFromParent();
      stream.close();
      invalidate();
    };
  }, [grow, stage, scene, invalidate]);
  useEffect(() => invalidate(), [budget, invalidate]);

  useFrame(({ camera, size }) => {
    const stream = current.current;
    if (!stream) return;
    const isBusy = stream.update(
      camera as PerspectiveCamera,
      size.height,
      budget * (stage.isMoving ? SHARE_IN_MOTION : 1),
      2 * budget,
    );
    stage.busy[isBusy ? "add" : "delete"](stream);
    stage.points.set(
      stream,
      stream.shown.reduce((sum, { userData }) => sum + (userData.columns?.east.length ?? 0), 0),
    );
  });
  return null;
}
