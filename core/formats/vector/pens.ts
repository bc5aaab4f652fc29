/** A CSS pixel, which is what the widths of KML, simplestyle and MapInfo pens come to. */
export const MILLIMETRES_PER_PIXEL = 25.4 / 96;

export const hexByte = (value: number): string => Math.round(value).toString(16).padStart(2, "0");
