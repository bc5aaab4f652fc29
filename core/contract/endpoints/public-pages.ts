import type { Endpoint } from "#core/contract/endpoint.ts";

export const publicPageEndpoints = {} as const satisfies Record<string, Endpoint>;
