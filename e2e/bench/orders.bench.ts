import { expect, panel, test } from "../support";
import { quantile, report, timeMoves } from "./measure";

test("the counts of an own order follow the pointer at 32 words", async ({ page }) => {
  // All but the last two rows, in an order for which every width of accumulator has to be tried.
  await page.goto("#/algorithms?method=own&a=2^255&b=2^255&order=0..31,0..29&drawing=1");
  await expect(panel(page, "Counts")).toContainText("960 of 1,024 dots");
  const outline = page.locator(".order-board g:has(> text:text-matches('·')) > path");
  const { x, y, width, height } = await outline.evaluate((path) => path.getBoundingClientRect().toJSON());
  const at = (i, j) => [x + width - ((i + j) * width) / 62, y + height / 2 + ((j - i) * height) / 62];
  const [first, ...rest] = Array.from({ length: 64 }, (_, k) => (k < 32 ? at(k, 30) : at(63 - k, 31)));
  await page.mouse.move(...first);
  await page.mouse.down();
  await expect(panel(page, "Counts")).toContainText("961 of");
  const times = await timeMoves(page, rest, "[aria-label=Counts]");
  report("a dot, median", quantile(times, 0.5), "ms", { atMost: 16 });
  report("a dot, 95th percentile", quantile(times, 0.95), "ms");
});
