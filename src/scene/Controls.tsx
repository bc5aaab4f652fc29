import { useThree } from "@react-three/fiber";
import { useEffect, useEffectEvent, useRef } from "react";
import { MathUtils, type PerspectiveCamera, Raycaster, Vector2, Vector3 } from "three";
import { MapControls } from "three/addons/controls/MapControls.js";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { type Aim, type Hit, useStage } from "./stage.ts";

/** Where the view rests, in the terms of a map. */
export interface Look {
  /** In the scene's grid. */
  centre: Triple;
  /** At the centre. */
  unitsPerPixel: number;
  /** Degrees clockwise from the grid's north. */
  bearing: number;
}

/** `shift` is how many pixels right of and below the canvas's middle the centre is shown, clear of the drawers. */
export type Framing = Look & { shift: [x: number, y: number] };

/** A hit in the scene's grid. */
export type Picked = Omit<Hit, "point" | "distance"> & { point: Triple };

export interface ControlProps {
  /** The view goes there whenever it is another object, and keeps its tilt. */
  look: Framing | null;
  /** Each rise looks straight down, or tilts again. */
  tilts: number;
  onLook: (look: Look) => void;
  onClick: (picked: Picked | null, event: MouseEvent) => void;
  onHover: (picked: Picked | null) => void;
}

/** From straight down, in radians. */
const [USUAL_TILT, NO_TILT] = [0.95, 1e-6];
const DRAG_PIXELS = 4;
const HOVER_MS = 120;

export function Controls({ look, tilts, onLook, onClick, onHover }: ControlProps) {
  const [stage, read] = [useStage(), useThree((state) => state.get)];
  const controls = useRef<MapControls>(undefined);
  const tilt = useRef({ angle: USUAL_TILT, count: tilts });
  const tellLook = useEffectEvent(onLook);
  const tellClick = useEffectEvent(onClick);
  const tellHover = useEffectEvent(onHover);

  useEffect(() => {
    const {
      gl: { domElement: canvas },
      invalidate,
    } = read();
    const camera = read().camera as PerspectiveCamera;
    const own = (controls.current = Object.assign(new MapControls(camera, canvas), {
      zoomToCursor: true,
      minDistance: 0.02,
      maxPolarAngle: 0.9 * Math.PI,
    }));
    const zero = new Vector3(...stage.space.zero);
    function hitAt(x: number, y: number): Hit | null {
      const [{ width, height }, caster] = [read().size, new Raycaster()];
      caster.setFromCamera(new Vector2((2 * x) / width - 1, 1 - (2 * y) / height), camera);
      return stage.pick({ ray: caster.ray, camera, x, y, width, height } satisfies Aim);
    }
    function pickedAt({ clientX, clientY }: MouseEvent): Picked | null {
      const { left, top } = canvas.getBoundingClientRect();
      const hit = hitAt(clientX - left, clientY - top);
      return hit && { ...hit, point: hit.point.add(zero).toArray() };
    }
    /** Slides the pivot along the line of sight onto what is seen, so that the view turns about that and zooms up to it. */
    function anchor(): void {
      const { width, height } = read().size;
      const { offsetX = 0, offsetY = 0, fullWidth = 1, fullHeight = 1 } = camera.view ?? {};
      const hit = hitAt(width * (0.5 - offsetX / fullWidth), height * (0.5 - offsetY / fullHeight));
      if (hit) own.target.copy(camera.position).addScaledVector(camera.getWorldDirection(new Vector3()), hit.distance);
    }
    function report(): void {
      const unitsPerPixel = (2 * own.getDistance()) / (camera.projectionMatrix.elements[5] * read().size.height);
      tilt.current.angle = own.getPolarAngle();
      tellLook({
        centre: own.target.clone().add(zero).toArray(),
        unitsPerPixel,
        bearing: -MathUtils.radToDeg(own.getAzimuthalAngle()),
      });
    }

    let [hovering, resting, pressed] = [
      undefined as ReturnType<typeof setTimeout> | undefined,
      undefined as ReturnType<typeof setTimeout> | undefined,
      new Vector2(),
    ];
    own.addEventListener("start", () => clearTimeout(resting));
    own.addEventListener("change", () => {
      Object.assign(camera, { near: own.getDistance() / 100, far: own.getDistance() * 2000 }).updateProjectionMatrix();
      camera.updateMatrixWorld();
      invalidate();
    });
    own.addEventListener("end", () => {
      resting = setTimeout(() => {
        if (!stage.isMoving) return;
        stage.isMoving = false;
        anchor();
        report();
        invalidate();
      }, 2 * HOVER_MS);
    });
    const listening = new AbortController();
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ) => canvas.addEventListener(type, listener, { signal: listening.signal, passive: true });
    const isDrag = ({ clientX, clientY }: MouseEvent) =>
      pressed.distanceTo(new Vector2(clientX, clientY)) > DRAG_PIXELS;
    on("pointerdown", ({ clientX, clientY }) => (pressed = new Vector2(clientX, clientY)));
    on("wheel", () => (stage.isMoving = true));
    on("pointermove", (event) => {
      clearTimeout(hovering);
      if (event.buttons === 0) hovering = setTimeout(() => !stage.isMoving && tellHover(pickedAt(event)), HOVER_MS);
      else if (isDrag(event)) stage.isMoving = true;
    });
    on("pointerleave", () => {
      clearTimeout(hovering);
      tellHover(null);
    });
    on("click", (event) => !isDrag(event) && event.detail < 2 && tellClick(pickedAt(event), event));
    on("dblclick", (event) => {
      const point = pickedAt(event)?.point;
      if (!point) return;
      const away = camera.position.clone().sub(own.target).multiplyScalar(0.5);
      camera.position.copy(own.target.set(...point).sub(zero)).add(away);
      own.update();
      report();
    });
    return () => {
      for (const timer of [hovering, resting]) clearTimeout(timer);
      listening.abort();
      own.dispose();
    };
  }, [stage, read]);

  useEffect(() => {
    const [own, { camera, size }] = [controls.current!, read()];
    if (!look) return;
    camera.setViewOffset(size.width, size.height, -look.shift[0], -look.shift[1], size.width, size.height);
    const distance = (look.unitsPerPixel * camera.projectionMatrix.elements[5] * size.height) / 2;
    own.target.set(...look.centre).sub(new Vector3(...stage.space.zero));
    stand(own, distance, tilt.current.angle, -MathUtils.degToRad(look.bearing));
  }, [look, stage, read]);

  useEffect(() => {
    if (tilt.current.count === tilts) return;
    const own = controls.current!;
    tilt.current = { angle: own.getPolarAngle() < 0.05 ? USUAL_TILT : NO_TILT, count: tilts };
    stand(own, own.getDistance(), tilt.current.angle, own.getAzimuthalAngle());
  }, [tilts]);
  return null;
}

/** `turn` is anticlockwise, from looking north. */
function stand(controls: MapControls, distance: number, tilt: number, turn: number): void {
  const away = new Vector3(Math.sin(tilt) * Math.sin(turn), -Math.sin(tilt) * Math.cos(turn), Math.cos(tilt));
  controls.object.position.copy(controls.target).addScaledVector(away, distance);
  controls.update();
  controls.dispatchEvent({ type: "change" });
}
