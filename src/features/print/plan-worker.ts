import { drawPlan, type PlanOrder } from "./plan/draw-plan.ts";
import type { ReadFont } from "./plan/fonts.ts";
import { type StoredLayer, styled } from "./plan/styled.ts";

export type PlanReply = Awaited<ReturnType<typeof drawPlan>> | { error: string };

const fetchFont: ReadFont = async ({ address }) => {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.status} ${address}`);
  return new Uint8Array(await response.arrayBuffer());
};

addEventListener("message", ({ data: order }: MessageEvent<PlanOrder<StoredLayer>>) => {
  drawPlan({ ...order, layers: order.layers.map(styled) }, fetchFont).then(
    (plan) => postMessage(plan),
    (error: Error) => postMessage({ error: error.message }),
  );
});
