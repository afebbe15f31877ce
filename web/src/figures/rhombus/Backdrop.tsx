// The parts of a rhombus figure that do not change from step to step.

import { polygonHull } from "d3-polygon";
import { memo, type ReactNode } from "react";
import type { RhombusView, Tile } from "../../../generated/algorithms/algorithms";
import type { Size } from "../figure";
import { markPath, round, textWidth } from "../marks";
import { MONO, type Palette } from "../palette";
import { AXIS_HEIGHT, type Geometry, LABEL_SIZE } from "./geometry";
import { columnCount, factorLabel } from "./scene";

/** Block numbers need dots at least this large to stand between them. */
const RADIUS_FOR_BLOCKS = 1.8;
const MOST_BLOCKS = 70;
const COMPASS = Array.from({ length: 16 }, (_, index) => (index * Math.PI) / 8);

interface PartProps extends Size {
  view: RhombusView;
  geometry: Geometry;
  palette: Palette;
}

export function polygon(points: [number, number][]): string {
  return `M${points.map(([x, y]) => `${round(x)} ${round(y)}`).join("L")}z`;
}

/** Every column if their numbers fit, else every 2nd, 4th and so on. */
function numberedColumns({ view, geometry, width }: PartProps): number[] {
  const count = columnCount(view);
  const every = 2 ** Math.max(0, Math.ceil(Math.log2((textWidth(String(count), LABEL_SIZE, true) + 7) / geometry.dx)));
  const inView = (column: number): boolean => geometry.columnX(column) > 20 && geometry.columnX(column) < width - 6;
  return Array.from({ length: Math.ceil(count / every) }, (_, index) => index * every).filter(inView);
}

export const Axis = memo(function Axis(props: PartProps): ReactNode {
  const { geometry, palette, height } = props;
  const columns = numberedColumns(props);
  return (
    <g fontFamily={MONO} fontSize={LABEL_SIZE} fill={palette.muted} textAnchor="middle">
      <path
        d={columns.map((column) => `M${round(geometry.columnX(column))} 4V${height - AXIS_HEIGHT}`).join("")}
        stroke={palette.grid}
      />
      <text x={4} y={height - 6}>
        k
      </text>
      {columns.map((column) => (
        <text key={column} x={round(geometry.columnX(column))} y={height - 6}>
          {column}
        </text>
      ))}
    </g>
  );
});

export const Panels = memo(function Panels({
  view,
  geometry,
  palette,
  relabel,
}: PartProps & { relabel: string[] }): ReactNode {
  const gap = geometry.radius + 9;
  return view.panels.map((panel, index) => {
    const [top, bottom] = [panel.i.len - 1, panel.j.len - 1];
    const corner = (i: number, j: number, dx: number, dy: number, anchor: "start" | "middle" | "end"): ReactNode => {
      const [x, y] = geometry.point(index, i, j);
      return (
        <text x={round(x + dx)} y={round(y + dy)} textAnchor={anchor}>
          {view.groups.every(({ derived }) => derived)
            ? `(${i}, ${j})`
            : `${factorLabel(panel.i, i)}·${factorLabel(panel.j, j)}`}
        </text>
      );
    };
    const corners: [number, number][] = [
      geometry.point(index, 0, 0),
      geometry.point(index, top, 0),
      geometry.point(index, top, bottom),
      geometry.point(index, 0, bottom),
    ];
    return (
      <g key={panel.title}>
        <path d={polygon(corners)} fill="none" stroke={palette.line} />
        <path d={skippedDots(view, geometry, index)} fill={palette.line} />
        <text y={round(geometry.point(index, top, 0)[1] - 8)} fontSize={13} fontWeight={600}>
          {relabel[index]}
        </text>
        <g fontFamily={MONO} fontSize={LABEL_SIZE} fill={palette.muted}>
          {geometry.sideLabels && corner(0, 0, gap, 4, "start")}
          {top > 0 && geometry.sideLabels && corner(top, bottom, -gap, 4, "end")}
          {top > 0 && corner(top, 0, gap, -5, "start")}
          {top > 0 && corner(0, bottom, -gap, 11, "end")}
        </g>
      </g>
    );
  });
});

/** Faint points where the method saves a product. */
function skippedDots(view: RhombusView, geometry: Geometry, panel: number): string {
  const sides = view.panels[panel];
  if (!sides || view.cell > 1 || geometry.radius < 2 || sides.i.len * sides.j.len > 2500) return "";
  const taken = new Set(view.tiles.filter((tile) => tile.panel === panel).map(({ i, j }) => i * sides.j.len + j));
  const all = Array.from({ length: sides.i.len * sides.j.len }, (_, index) => index);
  const mark = (index: number): string =>
    markPath(
      "circle",
      ...geometry.point(panel, Math.floor(index / sides.j.len), index % sides.j.len),
      Math.min(1.4, geometry.radius / 3),
    );
  return all
    .filter((index) => !taken.has(index))
    .map(mark)
    .join("");
}

interface Block {
  number: number;
  colour: string;
  outline: string;
  label: [number, number];
}

export function numberedBlocks(view: RhombusView, geometry: Geometry, palette: Palette): Block[] {
  if (view.cell > 1 || geometry.radius < RADIUS_FOR_BLOCKS) return [];
  const members = new Map<number, Tile[]>();
  for (const tile of view.tiles)
    if (tile.block > 0) members.set(tile.block, [...(members.get(tile.block) ?? []), tile]);
  if (members.size > MOST_BLOCKS) return [];
  const margin = geometry.radius * 1.42;
  return [...members].map(([number, tiles]) => {
    const around = (tile: Tile): [number, number][] => {
      const [x, y] = geometry.centre(tile);
      return COMPASS.map((angle) => [x + margin * Math.cos(angle), y + margin * Math.sin(angle)]);
    };
    const mean = (side: "i" | "j"): number => tiles.reduce((sum, tile) => sum + tile[side], 0) / tiles.length;
    const label = labelPlace(geometry, tiles[0]?.panel ?? 0, mean("i"), mean("j"));
    const colour = palette.tones[view.groups[tiles[0]?.group ?? 0]?.tone ?? "ink"];
    return { number, colour, outline: polygon(polygonHull(tiles.flatMap(around)) ?? []), label };
  });
}

/** The gap between four dots that is nearest to (i, j), where a label hides none of them. */
function labelPlace(geometry: Geometry, panel: number, i: number, j: number): [number, number] {
  const column = Math.floor(i + j + 0.5);
  const gap = Math.floor((column + i - j) / 2) + 0.5;
  return geometry.point(panel, gap, column - gap);
}

export const BlockAreas = memo(function BlockAreas({ blocks }: { blocks: Block[] }): ReactNode {
  return blocks.map(({ number, colour, outline }) => (
    <path
      key={number}
      d={outline}
      fill={colour}
      fillOpacity={0.07}
      stroke={colour}
      strokeOpacity={0.25}
      strokeLinejoin="round"
    />
  ));
});

export const BlockNumbers = memo(function BlockNumbers({
  blocks,
  palette,
}: {
  blocks: Block[];
  palette: Palette;
}): ReactNode {
  return blocks.map(({ number, colour, label: [x, y] }) => (
    <g key={number} transform={`translate(${round(x)} ${round(y)})`}>
      <rect
        x={number > 9 ? -8 : -5.5}
        y={-6}
        width={number > 9 ? 16 : 11}
        height={12}
        rx={3}
        fill={palette.background}
        stroke={colour}
        strokeWidth={0.7}
      />
      <text y={3.6} fontSize={10} fontWeight={600} textAnchor="middle">
        {number}
      </text>
    </g>
  ));
});
