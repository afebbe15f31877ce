import type { DesignInfo } from "../../core/hardware";

/** A size from the papers' tables. The radix-2 paper names no modulus, and its timing needs none. */
export interface PaperSize {
  label: string;
  modulus: string;
  settings: Record<string, string>;
}

const IGLOO2 = ["2^127 - 1", "P-192", "P-224", "P-256", "P-384", "P-521"];
const MOST_FOR_CIOS = 3;
const RADIX2 = { 512: "2^512 - 569", 1024: "2^1024 - 105", 2048: "2^2048 - 1557" };

export function paperSizes({ id, family }: DesignInfo): PaperSize[] {
  if (family === "radix2") {
    const tap = id === "or2wmm" ? "drained" : "tapped";
    return Object.entries(RADIX2).map(([bits, modulus]) => ({
      label: `${bits} bits, as in Table I`,
      modulus,
      settings: { tap },
    }));
  }
  const moduli = id === "igloo2-cios" ? IGLOO2.slice(0, MOST_FOR_CIOS) : IGLOO2;
  return moduli.map((modulus) => ({ label: `${modulus}, 17-bit words`, modulus, settings: {} }));
}
