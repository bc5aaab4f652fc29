import type { Endpoint } from "#core/contract/endpoint.ts";

export const shareEndpoints = {} as const satisfies Record<string, Endpoint>;
