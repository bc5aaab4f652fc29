/** In a link, it names the region that holds what the link leads to. */
export const REGION_PARAMETER = "region";
/** Its value for the region with no prefix, which serves the pages. */
export const MAIN_REGION = "main";

/** `/eu` for any spelling of it, and the empty string for the main region. Nothing in it can name another host. */
export function prefixOf(spelling: string): string {
  const segment = spelling.replaceAll(/[^\w-]/g, "");
  return segment && segment !== MAIN_REGION ? `/${segment}` : "";
}

export const regionKeyOf = (prefix: string): string => prefix.slice(1) || MAIN_REGION;

/** A link that opens in its own region, whichever the browser last chose. The key is null where there are no regions. */
export function inRegion(link: string, regionKey: string | null): string {
  return regionKey ? `${link}${link.includes("?") ? "&" : "?"}${REGION_PARAMETER}=${regionKey}` : link;
}
