import { memo, type ReactNode } from "react";
import type { Figure, LegendItem, Size } from "./figure";
import { markPath, textWidth, wrapText } from "./marks";
import { type Palette, SANS } from "./palette";

const PADDING = 16;
const TITLE = { size: 14, leading: 20 };
/** Room for two lines at least, so that the picture holds still from slide to slide. */
const CAPTION = { size: 12, leading: 16, fewestLines: 2 };
const LEGEND = { size: 12, leading: 19, mark: 17, line: 28, gap: 16 };

export type Rewordings = Readonly<Record<string, string>>;

export interface Layout {
  /** Of the whole SVG. */
  size: Size;
  canvas: Size & { x: number; y: number };
  titleLines: string[];
  captionLines: string[];
  legend: (LegendItem & { x: number; y: number; width: number })[];
}

/** A fluid figure fills `room`. Any other keeps its own size, and is scaled by whoever shows it. */
export function layOut(figure: Figure, room?: Size, rewordings: Rewordings = {}): Layout {
  const fitted = figure.fluid ? room : undefined;
  const width = fitted ? fitted.width - 2 * PADDING : figure.size.width;
  const titleLines = wrapText(reword(rewordings, figure.title), TITLE.size * 1.04, width);
  let [x, y] = [0, PADDING + titleLines.length * TITLE.leading + (titleLines.length > 0 ? 3 : 0)];
  const legend = figure.legend.map((item) => {
    const label = reword(rewordings, item.label);
    const itemWidth = (item.dash === undefined ? LEGEND.mark : LEGEND.line) + textWidth(label, LEGEND.size);
    if (x > 0 && x + itemWidth > width) [x, y] = [0, y + LEGEND.leading];
    x += itemWidth + LEGEND.gap;
    return { ...item, label, width: itemWidth, x: PADDING + x - itemWidth - LEGEND.gap, y: y + LEGEND.leading / 2 };
  });
  const top = y + (legend.length > 0 ? LEGEND.leading : 0) + 4;
  const captionLines = wrapText(reword(rewordings, figure.caption ?? ""), CAPTION.size, width);
  const bottom =
    PADDING + (captionLines.length > 0 ? 4 + Math.max(CAPTION.fewestLines, captionLines.length) * CAPTION.leading : 0);
  const height = fitted ? Math.max(80, fitted.height - top - bottom) : figure.size.height;
  return {
    size: { width: width + 2 * PADDING, height: top + height + bottom },
    canvas: { x: PADDING, y: top, width, height },
    titleLines,
    captionLines,
    legend,
  };
}

export function reword(rewordings: Rewordings, label: string): string {
  return Object.hasOwn(rewordings, label) ? (rewordings[label] ?? label) : label;
}

interface FigureSvgProps {
  figure: Figure;
  palette: Palette;
  room?: Size;
  rewordings?: Rewordings;
  /** The figure holds controls of its own, so it is a group to a screen reader, not an image. */
  interactive?: boolean;
  /** For an exported file: its size on paper, then its fonts and its link. */
  printed?: { width: string; height: string };
  children?: ReactNode;
}

/** One self-contained SVG, with the title and legend inside. */
export const FigureSvg = memo(function FigureSvg({
  figure,
  palette,
  room,
  rewordings = {},
  interactive,
  printed,
  children,
}: FigureSvgProps): ReactNode {
  const { size, canvas, titleLines, captionLines, legend } = layOut(figure, room, rewordings);
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      viewBox={`0 0 ${size.width} ${size.height}`}
      {...(printed ?? size)}
      role={interactive ? "group" : "img"}
      aria-label={`${reword(rewordings, figure.title)}. ${figure.description}`}
      fontFamily={SANS}
      fontSize={12}
      fill={palette.text}
    >
      {children}
      <rect {...size} fill={palette.background} />
      {titleLines.map((line, index) => (
        <text key={line} x={PADDING} y={PADDING + 13 + index * TITLE.leading} fontSize={TITLE.size} fontWeight={600}>
          {line}
        </text>
      ))}
      {legend.map(({ label, tone, shape, hollow, dash, x, y }) => (
        <g key={`${x} ${y}`}>
          <path
            d={dash === undefined ? markPath(shape, x + 5, y, 4.5) : `M${x} ${y}h${LEGEND.line - 6}`}
            strokeDasharray={dash || undefined}
            fill={hollow ? palette.background : palette.tones[tone]}
            stroke={palette.tones[tone]}
            strokeWidth={dash === undefined ? 1.4 : 2.2}
          />
          <text x={x + (dash === undefined ? LEGEND.mark : LEGEND.line)} y={y + 4} fill={palette.muted}>
            {label}
          </text>
        </g>
      ))}
      {captionLines.map((line, index) => (
        <text
          key={line}
          x={PADDING}
          y={canvas.y + canvas.height + 4 + (index + 1) * CAPTION.leading}
          fill={palette.muted}
        >
          {line}
        </text>
      ))}
      <g transform={`translate(${canvas.x} ${canvas.y})`}>
        {figure.draw({
          width: canvas.width,
          height: canvas.height,
          palette,
          relabel: (label) => reword(rewordings, label),
        })}
      </g>
    </svg>
  );
});
