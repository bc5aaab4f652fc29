import { useFrame, useThree } from "@react-three/fiber";
import { useEffect, useRef } from "react";
import { DepthTexture, type PerspectiveCamera, ShaderMaterial, Vector2, WebGLRenderTarget } from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import { cloudAlpha } from "./dots.ts";
import { useStage } from "./stage.ts";

/** Eye-dome lighting: a pixel darkens by how far its neighbours stand in front of it. A cloud has no faces to light. */
const FRAGMENT = `
#include <packing>
uniform sampler2D picture, depths;
uniform vec2 reach;
uniform float near, far;
varying vec2 place;
float depthAt(vec2 at) {
  return log2(-perspectiveDepthToViewZ(texture2D(depths, at).r, near, far));
}
void main() {
  float own = depthAt(place);
  vec4 around = vec4(depthAt(place + vec2(reach.x, 0.0)), depthAt(place - vec2(reach.x, 0.0)), depthAt(place + vec2(0.0, reach.y)), depthAt(place - vec2(0.0, reach.y)));
  float hidden = dot(max(own - around, 0.0), vec4(0.25));
  vec4 colour = texture2D(picture, place);
  gl_FragColor = vec4(colour.rgb * (colour.a < 0.5 ? mix(0.35, 1.0, exp(-160.0 * hidden)) : 1.0), 1.0);
}`;

const VERTEX = "varying vec2 place; void main() { place = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }";
const REACH_PIXELS = 1.4;

function createDome() {
  const target = new WebGLRenderTarget(1, 1, { depthTexture: new DepthTexture(1, 1) });
  const uniforms = {
    picture: { value: target.texture },
    depths: { value: target.depthTexture },
    reach: { value: new Vector2() },
    near: { value: 0 },
    far: { value: 0 },
  };
  const material = new ShaderMaterial({ vertexShader: VERTEX, fragmentShader: FRAGMENT, uniforms, depthTest: false });
  return { target, uniforms, material, quad: new FullScreenQuad(material) };
}

/** Draws each frame, and says in the canvas's `data-…` attributes what has reached the screen. */
export function Picture({ hasEyeDome }: { hasEyeDome: boolean }) {
  const [stage, invalidate] = [useStage(), useThree((state) => state.invalidate)];
  const dome = useRef<ReturnType<typeof createDome>>(undefined);
  useEffect(() => {
    const own = (dome.current = hasEyeDome ? createDome() : undefined);
    invalidate();
    return () => [own?.target, own?.material].forEach((part) => part?.dispose());
  }, [hasEyeDome, invalidate]);

  useFrame(({ gl, scene, camera, size }) => {
    const { width, height } = gl.domElement;
    dome.current?.target.setSize(width, height);
    cloudAlpha.value = dome.current ? 0 : 1;
    gl.setRenderTarget(dome.current?.target ?? null);
    gl.render(scene, camera);
    if (dome.current) {
      const { uniforms, quad } = dome.current;
      uniforms.reach.value.set(REACH_PIXELS / size.width, REACH_PIXELS / size.height);
      ({ near: uniforms.near.value, far: uniforms.far.value } = camera as PerspectiveCamera);
      gl.setRenderTarget(null);
      quad.render(gl);
    }
    gl.domElement.setAttribute(
      "data-points",
      String([...stage.points.values()].reduce((sum, count) => sum + count, 0)),
    );
    gl.domElement.setAttribute("aria-busy", String(stage.busy.size > 0));
  }, 1);
  return null;
}
