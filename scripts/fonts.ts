// Cuts the fonts down to the characters that the page uses. PDF export loads them whole, on demand.

import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import subsetFont from "subset-font";
import { announce } from "./shell";

const FOLDER = "web/generated/fonts";
const SOURCES = "node_modules/@expo-google-fonts";
const FACES = {
  "sans-400": "inter/400Regular/Inter_400Regular.ttf",
  "sans-600": "inter/600SemiBold/Inter_600SemiBold.ttf",
  "mono-400": "jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf",
};

const span = (first: number, last: number): string =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, offset) => first + offset));

const CHARACTERS = [
  span(0x20, 0x7e),
  span(0xa0, 0xff),
  span(0x2070, 0x209c),
  "–—‘’“”•…′″‹›†‡←↑→↓↔⇒−∑∞≈≠≡≤≥≪≫⊕⌈⌉⌊⌋✓✗ΔΣαβλμπσᵢⱼ",
].join("");

/** The page uses no ligatures or alternate glyphs, which would be much of each file. */
const SUBSET = { targetFormat: "woff2" as const, keepFeatures: ["kern", "tnum", "ccmp", "mark"] };

export async function buildFonts(): Promise<void> {
  const last = `${FOLDER}/LICENSE.txt`;
  if (existsSync(last) && statSync(last).mtimeMs > statSync("scripts/fonts.ts").mtimeMs) return;
  announce("Subsetting the fonts");
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, source] of Object.entries(FACES)) {
    const font = readFileSync(`${SOURCES}/${source}`);
    writeFileSync(`${FOLDER}/${name}.woff2`, await subsetFont(font, CHARACTERS, SUBSET));
    copyFileSync(`${SOURCES}/${source}`, `${FOLDER}/${name}.ttf`);
  }
  const licences = ["inter", "jetbrains-mono"].map((family) =>
    readFileSync(`${SOURCES}/${family}/LICENSE_FONT`, "utf8"),
  );
  writeFileSync(last, licences.join("\n\n"));
}
