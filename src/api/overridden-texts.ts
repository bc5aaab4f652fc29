/** `<language> <key>` of each text that the operator has replaced. */
export const overriddenTexts = new Set<string>();
