import type { CustomLayerInterface, Map as MapLibreMap } from "maplibre-gl";
import type { Viewpoint } from "#src/map/camera.ts";
import { EARTH } from "#src/map/frame.ts";
import { screenOf } from "./shape-set.ts";

const VERTEX = `#version 300 es
uniform vec2 corners[4];
out vec2 place;
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(corners[gl_VertexID], 0.0, 1.0);
}`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D picture;
in vec2 place;
out vec4 colour;
void main() {
  colour = texture(picture, place);
}`;

export interface Picture {
  canvas: HTMLCanvasElement;
  /** Its centre is the canvas's. */
  view: Viewpoint;
  /** In CSS pixels. */
  width: number;
  height: number;
}

/** Lays a painted picture on the map, where it moves with the ground until the next one is ready. */
export class PictureLayer implements CustomLayerInterface {
  readonly type = "custom";
  readonly id: string;
  private parts: { map: MapLibreMap; program: WebGLProgram; texture: WebGLTexture } | null = null;
  private picture: Picture | null = null;
  private uploaded = false;

  constructor(id: string) {
    this.id = id;
  }

  get canvas(): HTMLCanvasElement | undefined {
    return this.picture?.canvas;
  }

  show(picture: Picture | null): void {
    if (!picture && !this.picture) return;
    [this.picture, this.uploaded] = [picture, false];
    this.parts?.map.triggerRepaint();
  }

  onAdd(map: MapLibreMap, gl: WebGL2RenderingContext): void {
    [this.parts, this.uploaded] = [{ map, program: gl.createProgram(), texture: gl.createTexture() }, false];
  }

  onRemove(_: MapLibreMap, gl: WebGL2RenderingContext): void {
    gl.deleteProgram(this.parts!.program);
    gl.deleteTexture(this.parts!.texture);
    this.parts = null;
  }

  render(gl: WebGL2RenderingContext): void {
    if (!this.picture || !this.parts) return;
    const { map, program, texture } = this.parts;
    // Not before there is a picture: a map of points alone should not wait for it.
    if (gl.getAttachedShaders(program)?.length === 0) link(gl, program);
    gl.useProgram(program);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (!this.uploaded) upload(gl, this.picture.canvas);
    this.uploaded = true;
    gl.uniform2fv(gl.getUniformLocation(program, "corners"), cornersOf(this.picture, map));
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
}

function link(gl: WebGL2RenderingContext, program: WebGLProgram): void {
  for (const source of [VERTEX, FRAGMENT]) {
    const shader = gl.createShader(source === VERTEX ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
}

function upload(gl: WebGL2RenderingContext, canvas: HTMLCanvasElement): void {
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
}

/** In clip space. */
function cornersOf({ view, width, height }: Picture, map: MapLibreMap): number[] {
  const { clientWidth, clientHeight } = map.getCanvas();
  const live = { centre: map.getCenter().toArray(), zoom: map.getZoom(), bearing: map.getBearing() };
  const [then, now] = [screenOf(EARTH, view, [0, 0, 0, 0]), screenOf(EARTH, live, [0, 0, 0, 0])];
  return [-height / 2, height / 2].flatMap((y) =>
    [-width / 2, width / 2].flatMap((x) => {
      const place = then.onPlane(x, y);
      return [(2 * now.x(...place)) / clientWidth, (-2 * now.y(...place)) / clientHeight];
    }),
  );
}
