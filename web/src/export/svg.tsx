import { renderToStaticMarkup } from "react-dom/server";
import mono from "../../generated/fonts/mono-400.woff2?inline";
import sans from "../../generated/fonts/sans-400.woff2?inline";
import sansBold from "../../generated/fonts/sans-600.woff2?inline";
import { FigureSvg } from "../figures/FigureSvg";
import type { Figure } from "../figures/figure";
import { round } from "../figures/marks";
import { PALETTES } from "../figures/palette";
import { type Print, sheetFor } from "./print";

const FONT_FACES = [
  ["Inter", 400, sans],
  ["Inter", 600, sansBold],
  ["JetBrains Mono", 400, mono],
]
  .map(([family, weight, source]) => `@font-face{font-family:'${family}';font-weight:${weight};src:url(${source})}`)
  .join("");

/** A file that needs nothing else. PDF export supplies fonts of its own, and leaves them out. */
export function toSvg(figure: Figure, print: Print, { fonts } = { fonts: true }): string {
  const { room, inches } = sheetFor(figure, print);
  const printed =
    print.size === "natural" ? undefined : { width: `${round(inches.width)}in`, height: `${round(inches.height)}in` };
  const markup = renderToStaticMarkup(
    <FigureSvg
      figure={figure}
      palette={PALETTES[print.style]}
      room={room}
      rewordings={print.rewordings}
      printed={printed}
    >
      <desc>{`Made with Modmul Lab: ${print.link}`}</desc>
      {fonts && <style>{FONT_FACES}</style>}
    </FigureSvg>,
  );
  // XML forbids most control characters, and a user's label may hold some.
  return `<?xml version="1.0" encoding="UTF-8"?>\n${markup.replace(/[^\P{Cc}\t\n\r]/gu, " ")}\n`;
}
