import type { EndpointKey } from "#core/contract/endpoints.ts";

export const ORDER_REPLIES: EndpointKey[] = [
  "listOrders",
  "listOwnOrders",
  "listManagedOrders",
  "getOrder",
  "getVipInfo",
  "getSpaceInfo",
  "listOffers",
  "listPlans",
  "getSaleSettings",
];
