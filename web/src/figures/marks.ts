import type { DotShape } from "../../generated/algorithms/algorithms";

/** Two decimals are finer than any screen or printer, and keep exported files small. */
export function round(value: number): number {
  return Math.round(value * 100) / 100;
}

/** Path data for a mark. The shapes are scaled to look equally heavy at one radius. */
export function markPath(shape: DotShape, x: number, y: number, radius: number): string {
  const size = (factor: number): number => round(radius * factor);
  const from = (dx: number, dy: number): string => `M${round(x + dx * radius)} ${round(y + dy * radius)}`;
  switch (shape) {
    case "circle":
      return `${from(-1, 0)}a${size(1)} ${size(1)} 0 1 0 ${2 * size(1)} 0a${size(1)} ${size(1)} 0 1 0 ${-2 * size(1)} 0z`;
    case "square":
      return `${from(-0.9, -0.9)}h${size(1.8)}v${size(1.8)}h${-size(1.8)}z`;
    case "diamond":
      return `${from(0, -1.18)}l${size(1.18)} ${size(1.18)}l${-size(1.18)} ${size(1.18)}l${-size(1.18)} ${-size(1.18)}z`;
    case "triangle":
      return `${from(0, -1.15)}l${size(1.1)} ${size(2)}h${-2 * size(1.1)}z`;
  }
}

/** A little generous, because figures are laid out without a browser to measure in. */
export function textWidth(text: string, fontSize: number, mono = false): number {
  if (mono) return text.length * fontSize * 0.6;
  const narrow = text.match(/[ ,.:;·|'()[\]fijlrt1I]/g)?.length ?? 0;
  const wide = text.match(/[A-HJ-Zmw%]/g)?.length ?? 0;
  return (text.length * 0.6 - narrow * 0.25 + wide * 0.13) * fontSize;
}

/** Breaks text at spaces into lines no wider than `width`. */
export function wrapText(text: string, fontSize: number, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(joined, fontSize) <= width) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}
