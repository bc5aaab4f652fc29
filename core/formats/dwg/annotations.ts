import * as acad from "@node-projects/acad-ts";
import { callout, leader, picture } from "#core/formats/dxf/read/drawing/compose.ts";
import type { Figure, Paragraph, Text } from "#core/formats/dxf/read/drawing/model.ts";
import { plus, UP } from "#core/formats/dxf/read/drawing/space.ts";
import { vec } from "./vectors.ts";

export const paragraphOf = (text: acad.MText): Paragraph => ({
  kind: "paragraph",
  normal: vec(text.normal),
  value: text.value,
  at: vec(text.insertPoint),
  direction: vec(text.alignmentPoint),
  height: text.height,
  widthFactor: text.style.width,
  width: text.rectangleWidth,
  attachment: text.attachmentPoint,
});

export function textOf(text: acad.TextEntity): Text | Paragraph {
  if (text instanceof acad.AttributeBase && text.mText?.value) return paragraphOf(text.mText);
  const { x, y } = text.alignmentPoint;
  return {
    kind: "text",
    normal: vec(text.normal),
    value: text.value,
    at: vec(text.insertPoint),
    // The library gives 0, 0 for a second point that the file leaves out.
    alignedAt: x === 0 && y === 0 ? undefined : vec(text.alignmentPoint),
    height: text.height,
    rotation: text.rotation,
    widthFactor: text.widthFactor,
    mirror: text.mirror,
    horizontal: text.horizontalAlignment,
    vertical: text.verticalAlignment,
  };
}

export function leaderOf({ vertices, arrowHeadEnabled, style, pathType }: acad.Leader): Figure {
  const size = arrowHeadEnabled ? style.arrowSize * (style.scaleFactor || 1) : 0;
  return { kind: "several", figures: leader(vertices.map(vec), size, pathType === acad.LeaderPathType.Spline) };
}

function contentOf(context: acad.MultiLeaderObjectContextData): Figure[] {
  if (context.hasTextContents) {
    const text: Paragraph = {
      kind: "paragraph",
      normal: vec(context.textNormal),
      value: context.textLabel,
      at: vec(context.textLocation),
      direction: vec(context.direction),
      height: context.textHeight,
      width: context.boundaryWidth,
      attachment: context.textAttachmentPoint,
    };
    return [text];
  }
  const {
    blockContent: block,
    blockContentLocation: at,
    blockContentRotation: rotation,
    blockContentScale: scale,
  } = context;
  return block ? [picture(block.name, vec(at), UP, rotation, vec(scale))] : [];
}

export function multileaderOf({ contextData, pathType, enableDogleg }: acad.MultiLeader): Figure {
  const roots = contextData.leaderRoots.map(({ lines, connectionPoint, direction, landingDistance }) => ({
    lines: lines.map(({ points }) => points.map(vec)),
    landing: vec(connectionPoint),
    end: plus(vec(connectionPoint), vec(direction), enableDogleg ? landingDistance : 0),
  }));
  return callout({ roots, lineKind: pathType, arrowSize: contextData.arrowheadSize, content: contentOf(contextData) });
}
