import type { Endpoint } from "#core/contract/endpoint.ts";

export const brandEndpoints = {} as const satisfies Record<string, Endpoint>;
