import { expect, panel, test } from "../support";
import { quantile, report, scatteredPositions, timeMoves } from "./measure";

test("a step at 256 bits with 8-bit words", async ({ page }) => {
  await page.goto("#/algorithms?method=cios&modulus=P-256&a=3^160&b=7^90&word=8&step=900");
  await expect(panel(page, "This step")).toContainText("Round");
  const times = (await timeMoves(page, Array(220).fill("step"))).slice(20);
  report("step, median", quantile(times, 0.5), "ms", { atMost: 16 });
  report("step, 95th percentile", quantile(times, 0.95), "ms");
});

test("a seek at 2,048 bits with 8-bit words", async ({ page }) => {
  await page.goto("#/algorithms?method=cios&modulus=RSA-2048&a=3^1290&b=7^728&word=8");
  await expect(panel(page, "This step")).toContainText("256 words");
  await expect(page.locator(".figure-box > svg")).toBeVisible();
  const times = await timeMoves(page, await scatteredPositions(page, 50));
  report("seek, median", quantile(times, 0.5), "ms");
  report("seek, slowest", quantile(times, 1), "ms", { atMost: 100 });
});
