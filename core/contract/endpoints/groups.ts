import type { Endpoint } from "#core/contract/endpoint.ts";

export const groupEndpoints = {} as const satisfies Record<string, Endpoint>;
