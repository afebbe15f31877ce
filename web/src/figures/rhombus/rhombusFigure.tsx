import { type ReactNode, useCallback, useMemo } from "react";
import type { RhombusView, Tile } from "../../../generated/algorithms/algorithms";
import { boxAround } from "../boxes";
import type { Canvas, Landmarks, Size } from "../figure";
import { markPath, round } from "../marks";
import { mixed } from "../palette";
import { Axis, BlockAreas, Labels, Outlines, polygon } from "./Backdrop";
import { AXIS_HEIGHT, type Geometry, heightFor, measure, nearestTile, visibleParts, zoomOf } from "./geometry";
import { labelsOf } from "./labels";
import { describeScene, factorLabel, isShortHop, type TileFigure, type TileScene, UNZOOMED } from "./scene";
import { type Paint, paintArea, type Shape, TileLayer } from "./TileLayer";

const RADIUS_FOR_ARROWS = 1.2;
/** An arrow this long between two dots has room for a head. */
const LENGTH_FOR_A_HEAD = 5;
const RADIUS_FOR_DARK_ARROWS = 3.5;
const RADIUS_FOR_OUTLINES = 2.6;

export function rhombusFigure(scene: TileScene, size?: Size): TileFigure {
  const { name, title, view } = scene;
  const merged = view.cell > 1 ? ` (a tile is ${view.cell} × ${view.cell} dots)` : "";
  const geometryAt = (canvas: Size): Geometry => measure(view, canvas, zoomOf(scene, canvas));
  return {
    name: `${name}-rhombus`,
    title: title + merged,
    description: describeScene(scene),
    caption: scene.caption,
    legend: view.groups,
    labels: view.panels.map((panel) => panel.title),
    size: size ?? { width: 720, height: 60 + 290 * view.panels.length },
    fluid: true,
    forWidth: (width) => rhombusFigure(scene, { width, height: heightFor(view, width) }),
    draw: (canvas) => <Rhombi {...scene} {...canvas} zoom={zoomOf(scene, canvas)} />,
    landmarks: (canvas) => landmarksOf(scene, geometryAt(canvas), canvas),
    tileAt: (canvas, x, y) => nearestTile(view, geometryAt(canvas), x, y),
    viewports: (canvas) => visibleParts(view, geometryAt(canvas), canvas),
  };
}

function landmarksOf(scene: TileScene, geometry: Geometry, { width, height }: Size): Landmarks {
  const { view } = scene;
  const area = { x: 0, y: 0, width, height: height - AXIS_HEIGHT };
  const anchors = view.tiles.flatMap((tile) => {
    const [[x, y], panel] = [geometry.centre(tile), view.panels[tile.panel]];
    const label = panel && `${factorLabel(panel.i, tile.i)}·${factorLabel(panel.j, tile.j)}`;
    return label && x > 0 && x < width && y > 0 && y < area.height
      ? [{ id: `${tile.panel}/${tile.i}/${tile.j}`, label, x, y }]
      : [];
  });
  const titles = view.panels.map(({ title }) => title);
  return {
    area,
    anchors,
    texts: labelsOf(scene, geometry, { width, height }, titles),
    marks: anchors.map(({ x, y }) => boxAround(x, y, 4 * geometry.radius)),
  };
}

function Rhombi({
  view,
  position,
  dot,
  column,
  lit,
  hidesOrder,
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
  const titles = view.panels.map((panel) => relabel(panel.title)).join("\n");
  const labels = useMemo(
    () => labelsOf({ view, hidesOrder }, geometry, { width, height }, titles.split("\n")),
    [view, hidesOrder, geometry, width, height, titles],
  );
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
  const paintArrow = useCallback<Paint>(
    (colour, progress) => ({
      fill: "none",
      // Between small dots, dark lines would hide which of them are done.
      stroke:
        progress === "done"
          ? mixed(colour, palette.text, 0.6)
          : radius < RADIUS_FOR_DARK_ARROWS
            ? mixed(colour, palette.background, 0.5)
            : mixed(colour, palette.text, 0.85),
      strokeWidth: round(Math.min(1, radius / 3.5) * (progress === "done" ? 1.6 : 1.1)),
      strokeLinejoin: "round",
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
        <Outlines {...part} />
        <BlockAreas {...part} />
        <TileLayer {...layer} shapes={arrows} paint={paintArrow} />
        <TileLayer {...layer} shapes={marks} paint={outlined ? paintDot : paintArea} />
        <Labels {...part} labels={labels} />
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
    if (length < 2 * geometry.radius + LENGTH_FOR_A_HEAD) return [{ tile, path: line }];
    const head = Math.min(4, (length - 2 * geometry.radius) / 2.5);
    const [alongX, alongY] = [(x1 - x0) / length, (y1 - y0) / length];
    const at = (along: number, across: number): string =>
      `${round((x0 + x1) / 2 + along * alongX - across * alongY)} ${round((y0 + y1) / 2 + along * alongY + across * alongX)}`;
    return [{ tile, path: `${line}M${at(-0.7 * head, head)}L${at(0.7 * head, 0)}L${at(-0.7 * head, -head)}` }];
  });
}
