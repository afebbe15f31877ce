import { reword } from "../figures/FigureSvg";
import type { Figure, LegendItem } from "../figures/figure";
import { round } from "../figures/marks";
import { PALETTES } from "../figures/palette";
import { type Print, sheetFor } from "./print";
import { escapeTex, texFile } from "./tex";

const POINTS_PER_INCH = 72.27;
const MARKS = { circle: "*", square: "square*", diamond: "diamond*", triangle: "triangle*" };

/** TikZ options for a legend item's plot mark. Colours are named `mm` and their name in the palette. */
export function markStyle({ tone, shape, hollow }: Omit<LegendItem, "label">): string {
  return `mark=${MARKS[shape]}, mark options={solid, draw=mm${tone}, fill=mm${hollow ? "background" : tone}}`;
}

/** An SVG dash array as a TikZ option. */
export function dashStyle(dash: string): string {
  const parts = dash
    .split(" ")
    .map((length, index) => `${index % 2 === 0 ? "on" : "off"} ${round(Number(length) * 0.6)}pt`);
  return dash ? `dash pattern=${parts.join(" ")}` : "solid";
}

function legendSample(item: LegendItem): string {
  if (item.dash === undefined) return `\\path plot[${markStyle(item)}] coordinates {(0,0)};`;
  return `\\draw[mm${item.tone}, thick, ${dashStyle(item.dash)}] (0,0) -- (14pt,0);`;
}

/** The figure's own picture, under its title and legend. The canvas that it is given measures in points. */
export async function toTikz(figure: Figure, print: Print): Promise<string> {
  if (!figure.tikz) throw new Error("TikZ source is made for charts and rhombi. Export this figure as PDF or SVG.");
  const palette = PALETTES[print.style];
  const { inches, size, canvas } = sheetFor(figure, print);
  const width = round(inches.width * POINTS_PER_INCH - 2);
  const relabel = (label: string): string => reword(print.rewordings, label);
  const picture = await figure.tikz({ width, height: round((canvas.height * width) / size.width), palette, relabel });

  const { tones, ...plain } = palette;
  const colours = Object.entries({ ...plain, ...tones }).map(
    ([name, colour]) => `\\definecolor{mm${name}}{HTML}{${colour.slice(1).toUpperCase()}}%`,
  );
  const legend = figure.legend.map(
    (item) => `\\mbox{\\tikz[baseline=-0.6ex]${legendSample(item)}\\ ${escapeTex(relabel(item.label))}}\\quad`,
  );
  const paragraphs = [
    relabel(figure.title) && `\\textbf{${escapeTex(relabel(figure.title))}}`,
    legend.join("\n"),
    picture.body,
    escapeTex(relabel(figure.caption ?? "")),
  ];
  const body = [
    ...colours,
    `\\begin{minipage}{${width}pt}\\footnotesize\\raggedright`,
    paragraphs.filter(Boolean).join("\\par\\smallskip\n"),
    "\\end{minipage}",
  ];
  const preamble = `\\usepackage{tikz}\\usetikzlibrary{plotmarks}${picture.preamble ?? ""}`;
  return texFile(preamble, body.join("\n"), [`Made with Modmul Lab: ${print.link}`], {
    width: inches.width + 0.5,
    height: 1.3 * inches.height + 1,
  });
}
