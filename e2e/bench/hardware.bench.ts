import { expect, panel, test } from "../support";
import { quantile, report, scatteredPositions, timeMoves } from "./measure";

test("PP-R2WMM at 2,048 bits with 257 PEs", async ({ page }) => {
  await page.goto("#/hardware?design=pp-r2wmm&modulus=2^2048-1557&a=3^1290&b=7^728&settings=p:257&step=1000");
  await expect(page.getByRole("img", { name: /^PEs by time/ })).toContainText("2,304 cycles");
  await expect(panel(page, "This clock")).toContainText("Cycle 1,000");
  const steps = (await timeMoves(page, Array(220).fill("step"))).slice(20);
  report("step, median", quantile(steps, 0.5), "ms", { atMost: 16 });
  report("step, 95th percentile", quantile(steps, 0.95), "ms");
  const seeks = await timeMoves(page, await scatteredPositions(page, 50));
  report("seek, median", quantile(seeks, 0.5), "ms");
  report("seek, slowest", quantile(seeks, 1), "ms", { atMost: 100 });
});
