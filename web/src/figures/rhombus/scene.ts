import type { DotPlace, Factor, RhombusView, Tile, Viewport } from "../../../generated/algorithms/algorithms";
import type { Figure, Size } from "../figure";

/** Scale by `k`, then move by `x` and `y`. */
export interface Zoom {
  k: number;
  x: number;
  y: number;
}

export const UNZOOMED: Zoom = { k: 1, x: 0, y: 0 };

/** A multiplication's dots at one position of the player. */
export interface TileScene {
  name: string;
  title: string;
  caption?: string;
  view: RhombusView;
  /** Tiles up to here are drawn as done. */
  position: number;
  /** The current dot and column. */
  dot?: DotPlace;
  column?: number;
  /** Tiles to light up, because something they belong to is hovered. */
  lit?: (tile: Tile) => boolean;
  /** Leaves out the numbers that tell the order, when that is the question. */
  hidesOrder?: boolean;
  zoom?: Zoom;
  /** In place of `zoom`, for an export: its scale, and the place in the middle. */
  closeUp?: { k: number; panel: number; i: number; j: number };
}

/** A figure of tiles that can be pointed at. */
export interface TileFigure extends Figure {
  tileAt(canvas: Size, x: number, y: number): Tile | undefined;
  /** What is in view, if the figure can zoom. */
  viewports?(canvas: Size): Viewport[];
}

export function factorLabel(factor: Factor, index: number): string {
  return factor.bitwise ? `${factor.name.toLowerCase()}${index}` : `${factor.name}[${factor.first + index}]`;
}

export function describeScene({ view, position }: TileScene): string {
  const panels = view.panels.map(({ title, i, j }) => `${title}, ${i.len} by ${j.len}`).join("; ");
  const done = view.tiles.filter((tile) => tile.last <= position).length;
  return `${panels}. ${done} of ${view.tiles.length} ${view.cell === 1 ? "dots" : "tiles"} are done.`;
}

/** The number of columns, the last of which holds only a carry. */
export function columnCount(view: RhombusView): number {
  return Math.max(2, ...view.panels.map(({ i, j }) => i.len + j.len));
}

/** Whether to draw the arrow between two dots. One that jumps across the rhombus would only hide it. */
export function isShortHop(from: Tile, to: Tile): boolean {
  return from.group === to.group && Math.abs(from.i + from.j - to.i - to.j) <= 4;
}
