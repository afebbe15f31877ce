// Chromium measures the text of every kind of figure at every size.

import { expect, test } from "./support";

const LONG = encodeURIComponent("A much longer name than any that we would have chosen ourselves");
const LINKS = [
  "#/algorithms?method=opf-cioc&modulus=OPF-64&step=84&look.opf-cioc-rhombus=note.0/2/2:A note",
  "#/algorithms?method=sps&versus=fips&panels=cios,fios",
  "#/algorithms?method=cios&step=20",
  "#/algorithms?method=cios&modulus=P-256&step=900",
  "#/algorithms?method=cios&figure=blocks&step=40",
  "#/algorithms?method=pairwise&figure=fold&step=30",
  "#/algorithms?method=lookahead&figure=fold&step=30",
  "#/algorithms?method=pseudo-mersenne&modulus=2^255-19&word=64&step=50",
  "#/algorithms?method=solinas&modulus=P-256&word=32&step=150",
  "#/algorithms?method=unsaturated&modulus=2^255-19&word=64&step=40",
  "#/algorithms?method=signed-montgomery&modulus=3329&a=1234&b=2345&word=16&step=3",
  "#/power?step=9",
  "#/attack",
  "#/processors?step=200",
  "#/processors?tab=profile",
  "#/processors?kernel=avr/p256/mul/best&tab=forms",
  "#/processors?program=own&tab=check",
  "#/processors?kernel=msp430x/p256/mul/printed&tab=lanes&step=150",
  "#/processors?kernel=msp430x/p256/inv/best&tab=calls&step=150",
  "#/hardware?design=igloo2-cios&step=9",
  "#/hardware?design=igloo2-fios&step=9",
  "#/hardware?design=pp-r2wmm&step=3",
  "#/hardware?design=pp-r2wmm&step=3&inside=1&graph=1",
  "#/benchmarks?comparison=avr-size&look.avr-size=values:1",
  `#/benchmarks?comparison=avr-classes&look.avr-classes=text.CIOC:${LONG},name.Load:${LONG},legend:right`,
  `#/benchmarks?comparison=cache&look.cache=values:1,text.Loads:${LONG},legend:below`,
  "#/benchmarks?comparison=msp430x-memory",
  "#/benchmarks?comparison=pareto&look.pareto=note.PP-R2WMM (published) at 4.43:The smallest",
  "#/experiments?table=1",
];
/** In inches. A natural size and a slide are not read from paper. */
const SIZES = { column: 3.5, lncs: 4.8, "two-columns": 7.16, natural: undefined, slide: undefined };

/** What is wrong with the text of an SVG. It runs in the page. */
function faultsOf(svg, inches) {
  const frame = svg.querySelector("rect").getBoundingClientRect();
  const texts = [...svg.querySelectorAll("text")]
    .filter((text) => text.textContent.trim())
    .map((text) => {
      const { a, b } = text.getScreenCTM();
      const size = Number.parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
      // A text's box is its whole line, which has air above and below the letters.
      const [across, down] = Math.abs(a) > Math.abs(b) ? [0.1 * size, 0.2 * size] : [0.2 * size, 0.1 * size];
      const { left, right, top, bottom } = text.getBoundingClientRect();
      // A number that comes close to a corner's label reads as part of it.
      const air = /^\S+\[\d+\]·\S+\[\d+\]$/.test(text.textContent) ? 0.45 * size : 0;
      return {
        words: text.textContent,
        size,
        air,
        left: left + across,
        right: right - across,
        top: top + down,
        bottom: bottom - down,
      };
    });
  return texts.flatMap((text, index) => [
    ...(inches && (72 * inches * text.size) / frame.width < 6.95 ? [`"${text.words}" is under 7 pt`] : []),
    ...(text.left < frame.left || text.right > frame.right || text.top < frame.top || text.bottom > frame.bottom
      ? [`"${text.words}" is clipped`]
      : []),
    ...texts
      .slice(0, index)
      .filter(
        (other) =>
          Math.max(other.left - text.right, text.left - other.right) < other.air + text.air &&
          other.top < text.bottom &&
          text.top < other.bottom,
      )
      .map((other) => `"${text.words}" overprints "${other.words}"`),
  ]);
}

for (const link of LINKS) {
  test(`no text of ${link.slice(0, 70)} is small, clipped or overprinted`, async ({ page }) => {
    await page.setViewportSize({ width: 1024, height: 768 });
    await page.goto(link);
    await expect(page.locator(".figure-box > svg").first()).toBeVisible();
    await page.getByRole("button", { name: "Export", exact: true }).click();
    const dialog = page.getByRole("dialog");
    const what = dialog.getByLabel("What");
    await expect(what).toBeEnabled({ timeout: 60_000 });
    await page.evaluate(() => document.fonts.ready);
    const faults = [];
    const measure = async (svg, where, inches) =>
      faults.push(...(await svg.evaluate(faultsOf, inches)).slice(0, 5).map((fault) => `${where}: ${fault}`));
    for (const svg of await page.locator(".figure-box > svg").all()) await measure(svg, "on screen");
    const labels = await what.locator('optgroup[label="Figures"] option').allTextContents();
    expect(labels.length).toBeGreaterThan(0);
    for (const label of labels.filter((each) => !each.startsWith("Several methods"))) {
      await what.selectOption({ label });
      for (const [size, inches] of Object.entries(SIZES)) {
        await dialog.getByLabel("Size", { exact: true }).selectOption(size);
        await measure(dialog.locator(".export-preview > svg"), `${label}, ${size}`, inches);
      }
    }
    expect(faults).toEqual([]);
  });
}
