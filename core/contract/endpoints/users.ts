import type { Endpoint } from "#core/contract/endpoint.ts";

export const userEndpoints = {} as const satisfies Record<string, Endpoint>;
