import { expect, panel, test } from "../support";
import { report, timeUntilNewResult } from "./measure";

test("a multiplication for a new 256-bit modulus", async ({ page }) => {
  const shapes = { general: "3^161 + 2^100", "pseudo-Mersenne": "2^256 - 189", Solinas: "P-256", OPF: "OPF-256" };
  for (const target of ["avr", "msp430x"]) {
    const link = (modulus) => `#/processors?kernel=${target}/any/mul/best&modulus=${encodeURIComponent(modulus)}`;
    await page.goto(link("2^64 - 59"));
    await expect(panel(page, "Result")).toContainText("Agrees");
    for (const [shape, modulus] of Object.entries(shapes)) {
      report(`${target}, ${shape}`, await timeUntilNewResult(page, link(modulus)), "ms", { atMost: 2000 });
    }
  }
});
