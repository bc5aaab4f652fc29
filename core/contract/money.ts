/** ISO 4217's currencies by their decimal places. `Intl` is no source for these: it drops the places that shops do not use. */
const BY_PLACES = {
  0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF",
  2: `AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CNY COP CRC CUP
    CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD HNL HTG HUF IDR ILS INR IRR JMD KES KGS
    KHR KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD
    PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TOP
    TRY TTD TWD TZS UAH USD UYU UZS VES WST XCD XCG YER ZAR ZMW ZWG`,
  3: "BHD IQD JOD KWD LYD OMR TND",
};

const PLACES = new Map(
  Object.entries(BY_PLACES).flatMap(([places, codes]) => codes.split(/\s+/).map((code) => [code, Number(places)])),
);

export const CURRENCIES = [...PLACES.keys()].toSorted();

/** `amount` is in whole minor units: 1999 USD is $19.99, and 1999 JPY is ¥1,999. */
export interface Money {
  currency: string;
  amount: number;
}

export const placesOf = (currency: string): number => PLACES.get(currency) ?? 2;

/** As it is typed, such as "19.99". */
export function plainAmount({ currency, amount }: Money): string {
  const places = placesOf(currency);
  const digits = String(amount).padStart(places + 1, "0");
  return places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

/** A Chinese keyboard types full-width digits and signs, and 。 for the point. */
export const halfWidth = (text: string): string =>
  text.replaceAll(/[０-９，．]/g, (sign) => sign.normalize("NFKC")).replaceAll("。", ".");

/**
 * The spellings that can be read in one way only, each giving the whole part and any fraction. "1,000" could be one or
 * a thousand, so a decimal comma takes at most two digits. "19 99" is no grouping, and may be a missed point.
 */
const SPELLINGS = [
  /^(\d+|[1-9]\d{0,2}(?:\s\d{3})+)(?:\.(\d+)|,(\d\d?))?$/,
  /^([1-9]\d{0,2}(?:,\d{3})+)\.(\d+)$/,
  /^([1-9]\d{0,2}(?:\.\d{3})+),(\d\d?)$/,
  /^([1-9]\d{0,2}(?:,\d{3}){2,})$/,
];

/** Null for what is no exact amount. */
export function parseAmount(text: string, currency: string): number | null {
  const typed = halfWidth(text).trim();
  const parts = SPELLINGS.map((spelling) => spelling.exec(typed)).find(Boolean);
  if (!parts) return null;
  const [fraction, places] = [parts[2] ?? parts[3] ?? "", placesOf(currency)];
  const amount = Number(parts[1]!.replaceAll(/\D/g, "") + fraction.padEnd(places, "0"));
  return fraction.length <= places && Number.isSafeInteger(amount) ? amount : null;
}

/** With the code and not the sign, since $ and ¥ each stand for several currencies. */
export function formatMoney(money: Money, language: string): string {
  const places = placesOf(money.currency);
  return new Intl.NumberFormat(language, {
    style: "currency",
    currency: money.currency,
    currencyDisplay: "code",
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  }).format(money.amount / 10 ** places);
}
