// The text in a rhombus figure. What matters most is placed first, and what finds no room is left out.

import { mean } from "d3-array";
import type { RhombusView, Tile } from "../../../generated/algorithms/algorithms";
import { type Box, boxAround, claim, TEXT_HEIGHT } from "../boxes";
import type { Size } from "../figure";
import { BOLD, textWidth } from "../marks";
import { AXIS_HEIGHT, type Geometry, LABEL_SIZE } from "./geometry";
import { strokesOf } from "./order";
import { factorLabel, type TileScene } from "./scene";

export const LABEL_SIZES = { title: 12, block: 10, stroke: 10, corner: LABEL_SIZE };
/** Numbers need dots at least this large to stand between them. */
const RADIUS_FOR_NUMBERS = 1.8;
const MOST_BLOCKS = 70;
/** On each side of a corner's label, so that a number beside it does not read as part of it. */
const CORNER_AIR = 5;

export interface Label extends Box {
  kind: keyof typeof LABEL_SIZES;
  text: string;
  /** Of a block's number. */
  group?: number;
}

/** The tiles of each numbered block, if the figure is large enough to tell them apart. */
export function blocksOf(view: RhombusView, geometry: Geometry): Map<number, Tile[]> {
  const members = new Map<number, Tile[]>();
  if (view.cell > 1 || geometry.radius < RADIUS_FOR_NUMBERS) return members;
  for (const tile of view.tiles)
    if (tile.block > 0) members.set(tile.block, [...(members.get(tile.block) ?? []), tile]);
  return members.size > MOST_BLOCKS ? new Map() : members;
}

export function labelsOf(
  { view, hidesOrder }: Pick<TileScene, "view" | "hidesOrder">,
  geometry: Geometry,
  { width, height }: Size,
  titles: string[],
): Label[] {
  const area = { x: -1, y: 0, width: width + 2, height: height - AXIS_HEIGHT + 3 };
  const labels: Label[] = [];
  /** Each place is a point, and the side of it on which the label goes. */
  const put = (kind: Label["kind"], text: string, places: number[][], group?: number): void => {
    const size = LABEL_SIZES[kind];
    const across =
      kind === "corner"
        ? textWidth(text, size, true) + 2 * CORNER_AIR
        : BOLD * textWidth(text, size) + (kind === "title" ? 0 : 4);
    const down = kind === "block" ? 12 : size * TEXT_HEIGHT;
    const boxes = places.map(([x = 0, y = 0, sideX = 0, sideY = 0]) => ({
      ...boxAround(x + (sideX * across) / 2, y + (sideY * down) / 2, across, down),
      ...{ kind, text, group },
    }));
    claim(boxes, area, labels);
  };

  for (const [panel, { i }] of view.panels.entries())
    put("title", titles[panel] ?? "", [[0, geometry.point(panel, i.len - 1, 0)[1] - 16, 1, -1]]);

  const blocks = blocksOf(view, geometry);
  for (const [number, tiles] of blocks) put("block", String(number), gapsNear(geometry, tiles), tiles[0]?.group);
  for (const { number, tiles } of blocks.size > 0 || hidesOrder ? [] : strokesOf(view.tiles))
    if (geometry.radius >= RADIUS_FOR_NUMBERS || isAtEdge(view, tiles[0]))
      put("stroke", String(number), [beforeStart(geometry, tiles)]);

  for (const [panel, { i: first, j: second }] of view.panels.entries()) {
    const corner = (i: number, j: number, side: number, rise: number): void => {
      const [x, y] = geometry.point(panel, i, j);
      const text = view.groups.every(({ derived }) => derived)
        ? `(${i}, ${j})`
        : `${factorLabel(first, i)}·${factorLabel(second, j)}`;
      const beside = (gap: number, down: number): number[] => [
        x + side * (geometry.radius + gap - CORNER_AIR),
        y + down,
        side,
        0,
      ];
      const outwards = [8, 12, 16, 20, 26, 34].map((gap) => beside(gap, rise * (8 + gap / 8)));
      put("corner", text, [...outwards, beside(8, 14 * (rise || 1)), beside(8, -14 * (rise || 1))]);
    };
    const [top, bottom] = [first.len - 1, second.len - 1];
    if (geometry.sideLabels) corner(0, 0, 1, 0);
    if (top === 0) continue;
    if (geometry.sideLabels) corner(top, bottom, -1, 0);
    corner(top, 0, 1, -1);
    corner(0, bottom, -1, 1);
  }
  return labels;
}

function isAtEdge({ panels, cell }: RhombusView, { panel, i, j }: Tile): boolean {
  const ends = (index: number, length = 0): boolean => index < cell || index + cell >= length;
  return ends(i, panels[panel]?.i.len) || ends(j, panels[panel]?.j.len);
}

/** The gaps between four dots near the middle of a block, where a label hides none of them. */
function gapsNear(geometry: Geometry, tiles: Tile[]): number[][] {
  const [i = 0, j = 0] = [mean(tiles, (tile) => tile.i), mean(tiles, (tile) => tile.j)];
  const column = Math.floor(i + j + 0.5);
  const gap = Math.floor((column + i - j) / 2) + 0.5;
  return [0, 1, -1].map((shift) => geometry.point(tiles[0]?.panel ?? 0, gap + shift, column - gap - shift));
}

/** Just before its first dot, in line with it. A lone dot has its number above. */
function beforeStart(geometry: Geometry, [first, second]: [Tile, ...Tile[]]): number[] {
  const [x, y] = geometry.centre(first);
  const [nextX, nextY] = second ? geometry.centre(second) : [x, y + 1];
  const length = Math.hypot(nextX - x, nextY - y) || 1;
  const [backX, backY] = [(x - nextX) / length, (y - nextY) / length];
  return [x + backX * (geometry.radius + 1.5), y + backY * (geometry.radius + 1.5), backX, backY];
}
