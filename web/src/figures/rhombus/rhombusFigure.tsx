import { type ReactNode, useCallback, useMemo } from "react";
import type { RhombusView, Tile } from "../../../generated/algorithms/algorithms";
import type { Canvas, Size } from "../figure";
import { markPath, round } from "../marks";
import { Axis, BlockAreas, BlockNumbers, numberedBlocks, Panels, polygon } from "./Backdrop";
import { AXIS_HEIGHT, type Geometry, measure, nearestTile, visibleParts } from "./geometry";
import { describeScene, isShortHop, type TileFigure, type TileScene, UNZOOMED } from "./scene";
import { type Paint, paintArea, type Shape, TileLayer } from "./TileLayer";

const RADIUS_FOR_ARROWS = 2.2;
const RADIUS_FOR_OUTLINES = 2.6;

export function rhombusFigure(scene: TileScene): TileFigure {
  const { name, title, view, zoom = UNZOOMED } = scene;
  const merged = view.cell > 1 ? ` (a tile is ${view.cell} × ${view.cell} dots)` : "";
  return {
    name: `${name}-rhombus`,
    title: title + merged,
    description: describeScene(scene),
    caption: scene.caption,
    legend: view.groups,
    labels: view.panels.map((panel) => panel.title),
    size: { width: 720, height: 60 + 290 * view.panels.length },
    fluid: true,
    draw: (canvas) => <Rhombi {...scene} {...canvas} />,
    tikz: async (canvas) => (await import("./rhombusTikz")).rhombusTikz(scene, canvas),
    tileAt: (canvas, x, y) => nearestTile(view, measure(view, canvas, zoom), x, y),
    viewports: (canvas) => visibleParts(view, measure(view, canvas, zoom), canvas),
  };
}

function Rhombi({
  view,
  position,
  dot,
  column,
  lit,
  zoom = UNZOOMED,
  width,
  height,
  palette,
  relabel,
}: TileScene & Canvas): ReactNode {
  const { k, x, y } = zoom;
  const geometry = useMemo(() => measure(view, { width, height }, { k, x, y }), [view, width, height, k, x, y]);
  const marks = useMemo(() => tileShapes(view, geometry, { width, height }), [view, geometry, width, height]);
  const arrows = useMemo(() => orderArrows(view, geometry), [view, geometry]);
  const blocks = useMemo(() => numberedBlocks(view, geometry, palette), [view, geometry, palette]);
  const joinedTitles = view.panels.map((panel) => relabel(panel.title)).join("\n");
  const titles = useMemo(() => joinedTitles.split("\n"), [joinedTitles]);
  const { radius } = geometry;
  const outlined = view.cell === 1 && radius >= RADIUS_FOR_OUTLINES;
  const paintDot = useCallback<Paint>(
    (colour, progress) => ({
      fill: progress === "done" ? colour : palette.background,
      stroke: colour,
      strokeWidth: round(Math.min(1.5, radius / 3.2)),
    }),
    [palette, radius],
  );
  const part = { view, geometry, palette, width, height };
  const layer = { groups: view.groups, palette, position };
  const band = Math.max(3, Math.min(geometry.dx * 0.9, 36));
  const bitwise = view.panels[0]?.i.bitwise;
  return (
    <>
      {column !== undefined && Math.abs(geometry.columnX(column) - width / 2) < width / 2 && (
        <rect
          x={round(geometry.columnX(column) - band / 2)}
          width={round(band)}
          height={height}
          rx={Math.min(6, band / 2)}
          fill={palette.highlight}
        />
      )}
      <Axis {...part} />
      <svg role="presentation" width={width} height={height - AXIS_HEIGHT} overflow={k === 1 ? "visible" : "hidden"}>
        <Panels {...part} relabel={titles} />
        <BlockAreas blocks={blocks} />
        <TileLayer {...layer} shapes={arrows} paint={paintArrow} />
        <TileLayer {...layer} shapes={marks} paint={outlined ? paintDot : paintArea} />
        <BlockNumbers blocks={blocks} palette={palette} />
        {lit && (
          <path
            d={marks.map(({ tile }) => (lit(tile) ? ring(view, geometry, tile) : "")).join("")}
            fill={palette.tones.orange}
            fillOpacity={0.25}
            stroke={palette.text}
          />
        )}
        {dot && !bitwise && (
          <path
            d={markPath("circle", ...geometry.point(dot.panel, dot.i, dot.j), view.cell > 1 ? 5 : radius + 4.5)}
            fill="none"
            stroke={palette.text}
            strokeWidth={2}
          />
        )}
      </svg>
    </>
  );
}

const paintArrow: Paint = (stroke, progress) => ({
  fill: "none",
  stroke,
  strokeWidth: 1.2,
  strokeLinejoin: "round",
  strokeOpacity: progress === "done" ? 0.75 : 0.22,
});

function tileShapes(view: RhombusView, geometry: Geometry, { width, height }: Size): Shape[] {
  const margin = view.cell * geometry.dx + 12;
  return view.tiles.flatMap((tile) => {
    const [x, y] = geometry.centre(tile);
    if (x < -margin || x > width + margin || y < -margin || y > height + margin) return [];
    const shape = view.groups[tile.group]?.shape ?? "circle";
    return [
      {
        tile,
        path: view.cell > 1 ? cellOutline(view, geometry, tile) : markPath(shape, x, y, Math.max(1, geometry.radius)),
      },
    ];
  });
}

function cellOutline(view: RhombusView, geometry: Geometry, { panel, i, j }: Tile): string {
  const sides = view.panels[panel];
  const far = (start: number, len = 0): number =>
    Math.max(start + 1, Math.min(start + view.cell, len)) - 0.5 - view.cell / 12;
  const [i0, j0, i1, j1] = [i - 0.5, j - 0.5, far(i, sides?.i.len), far(j, sides?.j.len)];
  return polygon([
    geometry.point(panel, i0, j0),
    geometry.point(panel, i1, j0),
    geometry.point(panel, i1, j1),
    geometry.point(panel, i0, j1),
  ]);
}

function ring(view: RhombusView, geometry: Geometry, tile: Tile): string {
  return view.cell > 1
    ? cellOutline(view, geometry, tile)
    : markPath("circle", ...geometry.centre(tile), geometry.radius * 1.45);
}

/** A line into each dot from the one before it, with a head if there is room. */
function orderArrows(view: RhombusView, geometry: Geometry): Shape[] {
  if (geometry.radius < RADIUS_FOR_ARROWS) return [];
  const latest = new Map<number, Tile>();
  return view.tiles.flatMap((tile) => {
    const before = latest.get(tile.panel);
    latest.set(tile.panel, tile);
    if (!before || !tile.follows || !isShortHop(before, tile)) return [];
    const [[x0, y0], [x1, y1]] = [geometry.centre(before), geometry.centre(tile)];
    const length = Math.hypot(x1 - x0, y1 - y0);
    const line = `M${round(x0)} ${round(y0)}L${round(x1)} ${round(y1)}`;
    if (length < 2 * geometry.radius + 9) return [{ tile, path: line }];
    const [alongX, alongY] = [(x1 - x0) / length, (y1 - y0) / length];
    const at = (along: number, across: number): string =>
      `${round((x0 + x1) / 2 + along * alongX - across * alongY)} ${round((y0 + y1) / 2 + along * alongY + across * alongX)}`;
    return [{ tile, path: `${line}M${at(-2, 3)}L${at(2.5, 0)}L${at(-2, -3)}` }];
  });
}
