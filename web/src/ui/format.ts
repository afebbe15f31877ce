const GROUPED = new Intl.NumberFormat("en");

/** With thousands separators, the same in every locale, as the papers print their figures. */
export function grouped(value: number): string {
  return GROUPED.format(value);
}
