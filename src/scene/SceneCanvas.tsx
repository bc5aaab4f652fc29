import type { Space } from "#src/state/scene.ts";
import { Canvas, type RootState } from "@react-three/fiber";
import { type ReactNode, useMemo, useState } from "react";
import { type ControlProps, Controls } from "./Controls.tsx";
import { Picture } from "./Picture.tsx";
import { Stage, StageContext } from "./stage.ts";

interface Props extends ControlProps {
  space: Space;
  label: string;
  background: string;
  cursor?: string;
  hasEyeDome: boolean;
  onFailure: (error: unknown) => void;
  /** Of the graphics, which the browser may take away at any time. */
  onLost: (isLost: boolean) => void;
  children: ReactNode;
}

/** A browser that has not given the graphics back by then is asked for new ones. */
const PATIENCE_MS = 2000;

/** Z is up. Colours are a screen's throughout, so that a photograph looks as it does on the map. */
export function SceneCanvas({
  space,
  label,
  background,
  cursor,
  hasEyeDome,
  onFailure,
  onLost,
  children,
  ...controls
}: Props) {
  const stage = useMemo(() => new Stage(space, onFailure), [space, onFailure]);
  const [life, setLife] = useState(0);

  function watch({ gl: { domElement: canvas }, invalidate }: RootState): void {
    let timer: ReturnType<typeof setTimeout>;
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", label);
    onLost(false);
    canvas.addEventListener("webglcontextlost", () => {
      // Leaving 3D gives the context up too.
      if (!canvas.isConnected) return;
      onLost(true);
      timer = setTimeout(() => setLife((count) => count + 1), PATIENCE_MS);
    });
    canvas.addEventListener("webglcontextrestored", () => {
      clearTimeout(timer);
      onLost(false);
      invalidate();
    });
  }

  return (
    <Canvas
      key={life}
      flat
      linear
      legacy
      frameloop="demand"
      dpr={[1, 2]}
      camera={{ fov: 40, up: [0, 0, 1] }}
      gl={{ antialias: false, alpha: false }}
      style={{ position: "absolute", inset: 0, background, cursor }}
      onCreated={watch}
    >
      <StageContext value={stage}>
        <color attach="background" args={[background]} />
        <ambientLight intensity={1.35} />
        <directionalLight position={[-1, 1, 1.2]} intensity={2.3} />
        <directionalLight position={[0.4, -1, 0.15]} intensity={1.1} />
        <Controls {...controls} />
        {children}
        <Picture hasEyeDome={hasEyeDome} />
      </StageContext>
    </Canvas>
  );
}
