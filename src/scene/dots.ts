import { BufferAttribute, BufferGeometry, type Material, Points, ShaderMaterial } from "three";
import type { Columns } from "#core/geodesy/transform.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { positionsOf } from "./stage.ts";

const VERTEX = `
attribute vec4 colour;
uniform float reach, least, most, pull;
varying vec3 shade;
void main() {
  vec4 seen = modelViewMatrix * vec4(position, 1.0);
  gl_PointSize = clamp(reach * projectionMatrix[1][1] / -seen.z, least, most);
  gl_Position = projectionMatrix * vec4(seen.xyz * pull, 1.0);
  shade = colour.rgb;
}`;

/** Zero while a frame is drawn for eye-dome lighting, which knows a cloud's pixels by it. */
export const cloudAlpha = { value: 1 };

const FRAGMENT = `
uniform float opacity, cloudAlpha;
varying vec3 shade;
void main() {
  gl_FragColor = vec4(shade, opacity);
#ifndef RINGED
  if (opacity == 1.0) gl_FragColor.a = cloudAlpha;
#else
  float out_ = length(gl_PointCoord - 0.5);
  if (out_ > 0.5) discard;
  if (out_ > 0.36) gl_FragColor.rgb = vec3(1.0);
#endif
}`;

interface Look {
  /** In the scene's unit, times half the canvas's height. Zero keeps a dot's size whatever its distance. */
  reach?: number;
  /** In device pixels. */
  least: number;
  most?: number;
  opacity?: number;
  /** A surveyed point, which is drawn a little nearer than it is so that the ground does not swallow it. */
  isRinged?: boolean;
}

export const dotMaterial = ({ reach = 0, least, most = least, opacity = 1, isRinged }: Look): ShaderMaterial =>
  new ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    defines: isRinged ? { RINGED: 1 } : {},
    transparent: opacity < 1,
    uniforms: {
      cloudAlpha,
      reach: { value: reach },
      least: { value: least },
      most: { value: most },
      opacity: { value: opacity },
      pull: { value: isRinged ? 0.97 : 1 },
    },
  });

export const colourAttribute = ({ buffer, byteOffset, byteLength }: Int32Array) =>
  new BufferAttribute(new Uint8Array(buffer, byteOffset, byteLength), 4, true);

export function dotsOf(columns: Columns, colours: Int32Array, zero: Triple, material: Material): Points {
  const { positions, middle } = positionsOf(columns, zero);
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("colour", colourAttribute(colours));
  const dots = Object.assign(new Points(geometry, material), { frustumCulled: false });
  dots.position.copy(middle);
  return dots;
}
