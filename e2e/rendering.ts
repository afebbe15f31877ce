// Opens exported files with independent programs.

import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { expect, tool } from "./support";

/** Asserts that a picture has a good amount drawn in it, and nothing cut off at its edges. */
export async function expectWhole(page, pngPath) {
  const { inked, atEdge } = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.fillStyle = "white";
    context.fillRect(0, 0, image.width, image.height);
    context.drawImage(image, 0, 0);
    const { data, width, height } = context.getImageData(0, 0, image.width, image.height);
    let [inked, atEdge] = [0, 0];
    for (let pixel = 0; pixel < width * height; pixel++) {
      if (Math.min(...data.subarray(4 * pixel, 4 * pixel + 3)) > 200) continue;
      const [x, y] = [pixel % width, Math.floor(pixel / width)];
      inked++;
      if (Math.min(x, y, width - 1 - x, height - 1 - y) < 2) atEdge++;
    }
    return { inked, atEdge };
  }, readFileSync(pngPath).toString("base64"));
  expect(inked, pngPath).toBeGreaterThan(3000);
  expect(atEdge, pngPath).toBe(0);
}

export function renderSvg(path) {
  tool("rsvg-convert", ["--output", `${path}.png`, "--zoom", "2", path]);
  return `${path}.png`;
}

export function renderPdf(path) {
  tool("pdftoppm", ["-png", "-singlefile", "-scale-to", "1400", path, path]);
  return `${path}.png`;
}

export function pdfText(path) {
  return tool("pdftotext", ["-layout", path, "-"]);
}

/** Returns the PDF. Fails on an error, a missing glyph or a picture wider than its box. */
export function compileTex(path) {
  const log = tool("pdflatex", ["-interaction=nonstopmode", "-halt-on-error", basename(path)], {
    cwd: dirname(path),
  });
  expect(log + readFileSync(path.replace(/tex$/, "log"), "latin1")).not.toMatch(/Overfull \\hbox|Missing character/);
  return path.replace(/tex$/, "pdf");
}
