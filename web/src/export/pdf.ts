import { jsPDF } from "jspdf";
import { svg2pdf } from "svg2pdf.js";
import monoUrl from "../../generated/fonts/mono-400.ttf?url";
import sansUrl from "../../generated/fonts/sans-400.ttf?url";
import sansBoldUrl from "../../generated/fonts/sans-600.ttf?url";
import { reword } from "../figures/FigureSvg";
import type { Figure } from "../figures/figure";
import { PALETTES } from "../figures/palette";
import { PAPER_SIZES, type Print, sheetFor } from "./print";
import { toSvg } from "./svg";

const POINTS_PER_INCH = 72;
const [SANS, MONO] = ["Inter", "JetBrains Mono"];
const FACES = [
  { family: SANS, url: sansUrl, weights: [400] },
  { family: SANS, url: sansBoldUrl, weights: [600] },
  { family: MONO, url: monoUrl, weights: [400, 600] },
];

/** A vector PDF with its fonts embedded, one figure a page. */
export async function toPdf(figures: AsyncIterable<Figure> | Figure[], print: Print): Promise<Blob> {
  const pdf = new jsPDF({ unit: "pt", compress: true, putOnlyUsedFonts: true }).deletePage(1);
  await embedFonts(pdf);
  for await (const figure of figures) {
    const { inches } = sheetFor(figure, print);
    const [width, height] = [inches.width * POINTS_PER_INCH, inches.height * POINTS_PER_INCH];
    const slide = PAPER_SIZES.slide.inches * POINTS_PER_INCH;
    const page = print.size === "slide" ? { width: slide, height: (slide * 9) / 16 } : { width, height };
    pdf.addPage([page.width, page.height], page.width > page.height ? "landscape" : "portrait");
    pdf.setFillColor(PALETTES[print.style].background).rect(0, 0, page.width, page.height, "F");
    pdf.setProperties({ title: reword(print.rewordings, figure.title), subject: print.link, creator: "Modmul Lab" });
    const svg = new DOMParser().parseFromString(
      toSvg(figure, print, { fonts: false }),
      "image/svg+xml",
    ).documentElement;
    settleFonts(svg, pdf);
    await svg2pdf(svg, pdf, { x: (page.width - width) / 2, y: (page.height - height) / 2, width, height });
  }
  return pdf.output("blob");
}

async function embedFonts(pdf: jsPDF): Promise<void> {
  for (const { family, url, weights } of FACES) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`The font ${family} could not be loaded.`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    pdf.addFileToVFS(url, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    for (const weight of weights) pdf.addFont(url, family, "normal", weight);
  }
}

/** A PDF has no font fallback, so each character that its font lacks is given the other font here. */
function settleFonts(svg: Element, pdf: jsPDF): void {
  const has = (family: string, character: string): boolean =>
    pdf.setFont(family, "normal").getFont().metadata.characterToGlyph(character.codePointAt(0)) !== 0;
  const inherited = (element: Element, name: string): string => element.closest(`[${name}]`)?.getAttribute(name) ?? "";
  for (const element of svg.querySelectorAll("text, tspan")) {
    const [own, other] = /^'?JetBrains/.test(inherited(element, "font-family")) ? [MONO, SANS] : [SANS, MONO];
    element.setAttribute("font-weight", /bold|[5-9]00/.test(inherited(element, "font-weight")) ? "600" : "400");
    for (const node of [...element.childNodes].filter((child) => child instanceof Text)) {
      if ([...node.data].every((character) => has(own, character))) continue;
      const parts = [...node.data].map((character) => {
        if (has(own, character)) return character;
        if (!has(other, character))
          throw new Error(`The PDF's fonts have no "${character}". Reword that label, or export SVG or PNG.`);
        const span = svg.ownerDocument.createElementNS(svg.namespaceURI, "tspan");
        span.setAttribute("font-family", other);
        span.textContent = character;
        return span;
      });
      element.setAttribute("xml:space", "preserve");
      node.replaceWith(...parts);
    }
  }
  svg.normalize();
}
