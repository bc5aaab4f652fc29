import { type Money, placesOf } from "#core/contract/money.ts";

/** Where Stripe counts in other places than ISO 4217 (docs.stripe.com/currencies). */
const STRIPE_PLACES: Record<string, number> = { ISK: 2, MGA: 0 };
/** That page gives UGX both no places and two, and a wrong guess is a hundredfold. It gives no rule for the others. */
const UNSAFE = new Set(["UGX", "IQD", "LYD"]);

const shiftOf = (currency: string) => (STRIPE_PLACES[currency] ?? placesOf(currency)) - placesOf(currency);
const shifted = (amount: number, places: number) => (places < 0 ? amount / 10 ** -places : amount * 10 ** places);

/** Null for a price that Stripe cannot charge exactly. Nothing is rounded. */
export function stripeAmountOf({ currency, amount }: Money): number | null {
  // It takes three places only when the last is 0.
  if (UNSAFE.has(currency) || (placesOf(currency) === 3 && amount % 10 !== 0)) return null;
  const converted = shifted(amount, shiftOf(currency));
  return Number.isInteger(converted) ? converted : null;
}

export const minorUnitsOf = (stripeAmount: number, currency: string): number =>
  Math.round(shifted(stripeAmount, -shiftOf(currency)));
