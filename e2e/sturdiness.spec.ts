import { test as unwatched } from "@playwright/test";
import { cli, expect, panel, slider, test } from "./support";

const field = (page, name) => page.getByLabel(name, { exact: true });
const figure = (page) => panel(page, "Figures").getByRole("img").first();

async function addRow(page, method) {
  await field(page, "Or paste cells, with their headings").fill(`method,cycles\n${method},5`);
  await page.getByRole("button", { name: "Add the pasted rows" }).click();
}

test("the largest operands run, and one bit or one word more is refused", () => {
  const multiply = (a, word) =>
    cli("mul", "cios", "--modulus", a, "--a", "M-1", "--b", "M-2", "--word", word, "--json");
  expect(JSON.parse(multiply("2^8191-1+2^8191", "8").stdout)).toMatchObject({ words: 1024, result: "0x2" });
  expect(JSON.parse(multiply("2^2048-1", "2").stdout)).toMatchObject({ words: 1024, result: "0x2" });
  expect(multiply("2^8191+2^8191+1", "64").stderr).toContain("8192 bits");
  expect(multiply("2^2048+1", "2").stderr).toContain("1024 words");
  for (const word of ["1", "65"]) expect(multiply("109", word).stderr).toContain("2 to 64");
});

// Without the usual watch on the console, where a trap is logged.
unwatched("a fault in the core brings a message and a restart, with the inputs kept", async ({ page }) => {
  await page.goto("#/algorithms?method=fips&step=4");
  await expect(panel(page, "This step")).toContainText("Column");
  // The core decodes every string that it returns, so this makes its next answer trap.
  await page.workers()[0].evaluate(() => {
    TextDecoder.prototype.decode = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("status").filter({ hasText: "restarted" })).toBeVisible();
  await expect(page.getByText("Showing the last inputs that worked")).toBeHidden();
  await page.keyboard.press("End");
  await expect(panel(page, "This step")).toContainText("Final subtraction");
  await expect(field(page, "Method")).toHaveValue("fips");
});

test("after rapid edits the picture belongs to the last one", async ({ page }) => {
  await page.goto("#/algorithms?method=product-scanning");
  for (const a of ["2^4000", "5", "2^3000", "oops", "2^39"]) await field(page, "A").fill(a);
  await field(page, "B").fill("3");
  await expect(figure(page)).toContainText("5 words");
  await expect(panel(page, "Result")).toContainText("0x18000000000");
  await expect(slider(page)).toHaveAttribute("max", "35");
});

test("with storage blocked, rows last for the tab and the user is told", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    });
  });
  await page.goto("#/benchmarks?tab=own");
  await addRow(page, "first");
  await addRow(page, "second");
  await expect(page.getByText("Browser storage is blocked or full")).toBeVisible();
  await expect(page.getByRole("table")).toContainText(/first.*second/);
});

test("damaged storage is set aside, not overwritten", async ({ page }) => {
  await page.goto("");
  await page.evaluate(() => localStorage.setItem("modmul-lab:own-results", '{"format":1,"value":[{"meth'));
  await page.goto("#/benchmarks?tab=own");
  await expect(page.getByText("It has been set aside")).toBeVisible();
  await addRow(page, "new");
  expect(await page.evaluate(() => localStorage.getItem("modmul-lab:own-results:unreadable"))).toContain('[{"meth');
});

test("two tabs keep each other's rows", async ({ page, context }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await tab.goto("#/benchmarks?tab=own");
  await addRow(page, "first");
  await addRow(other, "second");
  for (const tab of [page, other]) await expect(tab.getByRole("table")).toContainText(/first.*second/);
});
