import type { Tile } from "../../../generated/algorithms/algorithms";
import { escapeTex } from "../../export/tex";
import { markStyle } from "../../export/tikz";
import type { Canvas, TikzPicture } from "../figure";
import { round } from "../marks";
import { columnCount, factorLabel, isShortHop, type TileScene } from "./scene";

/** In points: beside the figure for the corner labels, above each panel for its title, and for the axis. */
const [SIDES, HEAD, AXIS] = [92, 20, 12];

/** Each panel is a scope whose coordinates are (i, j) themselves, so the source is easy to edit. */
export function rhombusTikz({ view, position, dot }: TileScene, { width, height, relabel }: Canvas): TikzPicture {
  const columns = columnCount(view);
  const spans = view.panels.map(({ i, j }) => i.len + j.len - 2);
  const total = spans.reduce((sum, span) => sum + span, 0);
  const dx = Math.min(40, (width - SIDES) / Math.max(1, columns - 2));
  const dy = Math.min(0.8 * dx, (height - AXIS - HEAD * spans.length) / Math.max(1, total));
  const radius = round(Math.min(4, 0.32 * view.cell * Math.min(2 * dy, Math.hypot(dx, dy))));
  const inset = (view.cell - 1) / 2;
  const at = ({ i, j }: Tile): string => `(${i + inset},${j + inset})`;
  const left = round(-(columns - 2) * dx - SIDES / 2 + 2);

  let top = 0;
  const panels = view.panels.flatMap((panel, index) => {
    const [last, lastJ] = [panel.i.len - 1, panel.j.len - 1];
    const tiles = view.tiles.filter((tile) => tile.panel === index);
    const corner = (i: number, j: number, anchor: string): string =>
      `    \\node[${anchor}=${radius}pt, mmmuted, inner sep=1.5pt] at (${i},${j}) {\\tiny ${escapeTex(`${factorLabel(panel.i, i)}·${factorLabel(panel.j, j)}`)}};`;
    const arrows = tiles.flatMap((tile, order) => {
      const before = tiles[order - 1];
      if (!before || !tile.follows || !isShortHop(before, tile) || tile.last > position || radius < 1.5) return [];
      return [`    \\draw[mm${view.groups[tile.group]?.tone}, order] ${at(before)} -- ${at(tile)};`];
    });
    const marks = view.groups.flatMap((group, groupIndex) =>
      [false, true].flatMap((hollow) => {
        const own = tiles.filter((tile) => tile.group === groupIndex && tile.last > position === hollow);
        return own.length === 0
          ? []
          : [`    \\path plot[only marks, ${markStyle({ ...group, hollow })}] coordinates {${own.map(at).join(" ")}};`];
      }),
    );
    const lines = [
      `  \\node[anchor=north west, inner sep=0] at (${left}pt,${round(-top - 6)}pt) {${escapeTex(relabel(panel.title))}};`,
      `  \\begin{scope}[yshift=${round(-top - HEAD - last * dy)}pt, x={(${-dx.toFixed(3)}pt,${dy.toFixed(3)}pt)}, y={(${-dx.toFixed(3)}pt,${-dy.toFixed(3)}pt)}]`,
      `    \\draw[mmline] (0,0) -- (${last},0) -- (${last},${lastJ}) -- (0,${lastJ}) -- cycle;`,
      ...arrows,
      ...marks,
      ...(dot?.panel === index ? [`    \\draw[thick] (${dot.i},${dot.j}) circle[radius=${round(radius + 2)}pt];`] : []),
      corner(0, 0, "right"),
      ...(last > 0
        ? [corner(last, 0, "above right"), corner(last, lastJ, "left"), corner(0, lastJ, "below left")]
        : []),
      "  \\end{scope}",
    ];
    top += HEAD + (spans[index] ?? 0) * dy;
    return lines;
  });

  const every = 2 ** Math.max(0, Math.ceil(Math.log2(13 / dx)));
  const numbered = Array.from({ length: Math.ceil((columns - 1) / every) }, (_, index) => index * every);
  const axis = `  \\foreach \\k in {${numbered}} \\node[mmmuted] at (${-dx.toFixed(3)}pt*\\k,${round(-top - AXIS - 4)}pt) {\\tiny\\k};`;
  const options = `mark size=${radius}pt, order/.style={->, very thin, shorten >=${radius}pt}`;
  return { body: [`\\begin{tikzpicture}[${options}]`, ...panels, axis, "\\end{tikzpicture}"].join("\n") };
}
