import type { Endpoint } from "#core/contract/endpoint.ts";

export const archiveEndpoints = {} as const satisfies Record<string, Endpoint>;
