const GROUPED = new Intl.NumberFormat("en");

/** With thousands separators, the same in every locale, as the papers print their figures. */
export function grouped(value: number): string {
  return GROUPED.format(value);
}

const PRECISE = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });

/** Like `grouped`, but it keeps every digit of a small fraction. */
export function precise(value: number): string {
  return PRECISE.format(value);
}
