import { Layer, type LayerProps, project32 } from "@deck.gl/core";
import { Model } from "@luma.gl/engine";
import type { ShaderModule } from "@luma.gl/shadertools";

type Colour = [number, number, number, number];

export type DotLook = {
  fill: Colour;
  stroke: Colour;
  /** In CSS pixels, the stroke included. */
  radius: number;
  strokeWidth: number;
};

const UNIFORMS = `layout(std140) uniform dotsUniforms {
  vec4 fill;
  vec4 stroke;
  float radius;
  float strokeWidth;
} dots;`;

const dots = {
  name: "dots",
  vs: UNIFORMS,
  fs: UNIFORMS,
  uniformTypes: { fill: "vec4<f32>", stroke: "vec4<f32>", radius: "f32", strokeWidth: "f32" },
} as const satisfies ShaderModule<DotLook>;

const vs = `#version 300 es
in vec3 positions;
in vec3 positions64Low;
flat out float pixelRatio;
void main() {
  gl_Position = project_position_to_clipspace(positions, positions64Low, vec3(0.0));
  pixelRatio = project.devicePixelRatio;
  gl_PointSize = 2.0 * dots.radius * pixelRatio + 1.0;
}`;

const fs = `#version 300 es
precision highp float;
flat in float pixelRatio;
out vec4 colour;
void main() {
  float radius = dots.radius * pixelRatio;
  float fromCentre = length(gl_PointCoord - 0.5) * (2.0 * radius + 1.0);
  colour = mix(dots.fill, dots.stroke, clamp(fromCentre - radius + dots.strokeWidth * pixelRatio + 0.5, 0.0, 1.0));
  colour.a *= clamp(radius - fromCentre + 0.5, 0.0, 1.0);
}`;

export interface Dots {
  length: number;
  /** Longitude, latitude and 0 for each dot. As 32-bit they would be decimetres off. */
  attributes: { getPosition: { value: Float64Array; size: 3 } };
}

/** Draws with one GL point per dot. The stock layers instance a quad each, which takes seconds a frame without a GPU. */
export class DotLayer extends Layer<LayerProps & { data: Dots; look: DotLook; beforeId: string }> {
  static override layerName = "DotLayer";
  declare state: { model: Model };

  override initializeState(): void {
    const attributes = this.getAttributeManager()!;
    attributes.remove(["instancePickingColors"]);
    attributes.add({ positions: { size: 3, type: "float64", fp64: true, accessor: "getPosition" } });
    this.state.model = new Model(this.context.device, {
      ...this.getShaders({ vs, fs, modules: [project32, dots] }),
      id: this.props.id,
      bufferLayout: attributes.getBufferLayouts(),
      topology: "point-list",
      isInstanced: false,
    });
  }

  override draw(): void {
    const { model } = this.state;
    model.shaderInputs.setProps({ dots: this.props.look });
    model.setVertexCount(this.getNumInstances());
    model.draw(this.context.renderPass);
  }
}
