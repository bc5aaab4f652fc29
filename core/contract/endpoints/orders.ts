import type { Endpoint } from "#core/contract/endpoint.ts";

export const orderEndpoints = {} as const satisfies Record<string, Endpoint>;
