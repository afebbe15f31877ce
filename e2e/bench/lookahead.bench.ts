import { expect, test } from "../support";
import { quantile, report } from "./measure";

/** Table 3 is nine rows at 160 bits. The time runs from the click until the page says that it has finished. */
test("100,000 look-ahead trials at 160 bits", async ({ page }) => {
  const ROWS = 9;
  await page.goto("#/experiments?table=3&trials=100000");
  const again = page.getByRole("button", { name: "Run again" });
  const times = [];
  for (let run = 0; run < 5; run++) {
    await expect(again).toBeVisible({ timeout: 120_000 });
    const time = await again.evaluate((button) => {
      const [start, status] = [performance.now(), button.parentElement.querySelector("[role=status]")];
      return new Promise((resolve) => {
        const check = () => status.textContent === "Finished" && resolve(performance.now() - start);
        new MutationObserver(check).observe(status, { subtree: true, characterData: true, childList: true });
        button.click();
      });
    });
    times.push(time / ROWS);
  }
  report("100,000 trials, median", quantile(times, 0.5), "ms", { atMost: 1000 });
});
