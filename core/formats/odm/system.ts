/** What `parseSystem` takes for a control list's first line, which may name a UTM zone in words. */
export function definitionOnFirstLine(text: string): string | undefined {
  const [, zone, hemisphere] = /^WGS84\sUTM\s(\d\d?)([NS])$/i.exec(text) ?? [];
  if (zone) return `EPSG:${(hemisphere!.toUpperCase() === "N" ? 32_600 : 32_700) + Number(zone)}`;
  return /^(?:\+proj=|EPSG:\d+$)/i.test(text) ? text : undefined;
}
