import type { Endpoint } from "#core/contract/endpoint.ts";

export const crewEndpoints = {} as const satisfies Record<string, Endpoint>;
