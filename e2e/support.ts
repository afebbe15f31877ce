import { spawnSync } from "node:child_process";
import { test as base, expect } from "@playwright/test";

/** Fails any test during which the page throws, logs an error, or asks another host for something. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };

export const slider = (page) => page.getByRole("slider", { name: "Step" });
export const panel = (page, name) => page.getByRole("region", { name, exact: true });

export function cli(...args) {
  return spawnSync("node", ["dist/cli/main.js", ...args], { encoding: "utf8", maxBuffer: 1 << 26 });
}

export function cliJson(...args) {
  const { status, stdout, stderr } = cli(...args, "--json");
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Runs a system tool, and fails if it is missing or fails. */
export function tool(program, args, options = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", ...options });
  expect(status, `${program}: ${error ?? (stderr + stdout).slice(-1500)}`).toBe(0);
  return stdout;
}

/** Saves what the export dialog shows with these choices, `{ Format: "PNG" }`, and returns the file's path. */
export async function exported(page, choices = {}) {
  const dialog = page.getByRole("dialog", { name: "Export" });
  if (!(await dialog.isVisible())) await page.getByRole("button", { name: "Export", exact: true }).click();
  for (const [label, value] of Object.entries(choices)) {
    const control = dialog.getByLabel(label, { exact: true });
    if (await control.evaluate((element) => element.tagName === "SELECT")) await control.selectOption({ label: value });
    else await control.fill(value);
  }
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    dialog.getByRole("button", { name: "Save" }).click(),
  ]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}
