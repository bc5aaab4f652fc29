import { useThree } from "@react-three/fiber";
import { useEffect, useEffectEvent } from "react";
import type { Object3D } from "three";
import { type Aim, dispose, type Hit, useStage } from "./stage.ts";

/** Keeps what `make` gives in the scene, and frees it as soon as `make` is another function. */
export function useObject(
  make: () => Object3D | Promise<Object3D>,
  pick?: (object: Object3D, aim: Aim) => Hit | null,
): void {
  const [stage, scene, invalidate] = [
    useStage(),
    useThree((state) => state.scene),
    useThree((state) => state.invalidate),
  ];
  const pickIn = useEffectEvent((object: Object3D, aim: Aim) => pick?.(object, aim) ?? null);
  useEffect(() => {
    let [made, isWanted] = [undefined as Object3D | undefined, true];
    const picker = (aim: Aim) => (made ? pickIn(made, aim) : null);
    stage.pickers.add(picker);
    stage.busy.add(picker);
    void Promise.resolve()
      .then(make)
      .then((object) => (isWanted ? void scene.add((made = object)) : dispose(object)), stage.onFailure)
      .finally(() => {
        stage.busy.delete(picker);
        invalidate();
      });
    return () => {
      isWanted = false;
      stage.pickers.delete(picker);
      if (made) dispose(made);
      invalidate();
    };
  }, [make, stage, scene, invalidate]);
}
