// How a figure is set for a file: its size on paper, its colours and its wording.

import { type Layout, layOut, type Rewordings } from "../figures/FigureSvg";
import type { Figure, Size } from "../figures/figure";
import type { PALETTES } from "../figures/palette";

const PIXELS_PER_INCH = 96;

/** `pixels` across `inches` sets the type size: 12 px comes to about 7.5 pt in a column. */
export const PAPER_SIZES = {
  natural: { label: "Natural size" },
  column: { label: "One column (3.5 in)", inches: 3.5, pixels: 400 },
  "two-columns": { label: "Two columns (7.16 in)", inches: 7.16, pixels: 800 },
  slide: { label: "Slide (16:9)", inches: 13.333, pixels: 880 },
} as const;

export type PaperSize = keyof typeof PAPER_SIZES;

export interface Print {
  size: PaperSize;
  style: keyof typeof PALETTES;
  rewordings: Rewordings;
  /** The address that recreates the figure. */
  link: string;
}

export interface Sheet extends Layout {
  room?: Size;
  inches: Size;
}

export function sheetFor(figure: Figure, { size, rewordings }: Print): Sheet {
  const natural = layOut(figure, undefined, rewordings);
  const inchesOf = ({ width, height }: Size, across: number): Size => ({
    width: across,
    height: (across * height) / width,
  });
  if (size === "natural") return { ...natural, inches: inchesOf(natural.size, natural.size.width / PIXELS_PER_INCH) };

  const { inches, pixels } = PAPER_SIZES[size];
  // A narrow figure wraps its title and legend, so the picture's height is settled first.
  const squeezed = layOut(figure, { width: pixels, height: 0 }, rewordings);
  const frame = squeezed.size.height - squeezed.canvas.height;
  const picture = figure.size.height * Math.max(0.68, Math.min(0.9, pixels / natural.size.width));
  const room = { width: pixels, height: Math.round(size === "slide" ? (pixels * 9) / 16 : frame + picture) };
  const layout = layOut(figure, room, rewordings);
  const widest =
    size === "slide" ? Math.min(inches, (((inches * 9) / 16) * layout.size.width) / layout.size.height) : inches;
  return { ...layout, room, inches: inchesOf(layout.size, widest) };
}

/** The texts of a figure that the user may change. */
export function wordingOf({ title, caption, legend, labels = [] }: Figure): string[] {
  return [...new Set([title, ...labels, ...legend.map(({ label }) => label), caption ?? ""])].filter(Boolean);
}
