/** What searches compare. Russians often type "е" for "ё", though names that differ so are different names. */
export const searchKeyOf = (text: string): string => text.normalize("NFC").toUpperCase().replaceAll("Ё", "Е");
