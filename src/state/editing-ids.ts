import type { Layer } from "#core/contract/schemas/layers.ts";

/** Half of what the server takes above a layer's `nextFeatureId`. */
const ID_SPREAD = 2 ** 31;

const nextIds = new Map<string, number>();

/**
 * Each page counts up from a place of its own, picked at random, which needs no connection. Should two ever meet, the
 * outbox gives the later feature another id.
 */
export function newFeatureIds({ nextFeatureId, version: { baseId } }: Layer, count: number): number[] {
  const first = nextIds.get(baseId) ?? nextFeatureId + Math.floor(Math.random() * ID_SPREAD);
  nextIds.set(baseId, first + count);
  return Array.from({ length: count }, (_, at) => first + at);
}

/** After a meeting, since the other page counts on from there too. */
export const moveFeatureIds = ({ version }: Layer): void => void nextIds.delete(version.baseId);

/** `crypto.randomUUID` exists only on HTTPS and localhost, and an office server often has neither. */
export function newClientId(): string {
  const digit = (mask: number) => (crypto.getRandomValues(new Uint8Array(1))[0]! & mask).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replaceAll("x", () => digit(15));
}
