// Real Chromium, for tests.
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { CHROMIUM_FLAGS, findProgram } from "../../scripts/browsers.ts";

/** Far longer than any wait needs, so that a loaded machine fails no test. */
export const PATIENCE = { timeout: 100_000 };

export const launchChromium = (): Promise<Browser> =>
  chromium.launch({ executablePath: findProgram("chromium"), args: CHROMIUM_FLAGS, ...PATIENCE });

/** A small page, and every error that it throws or logs. */
export async function newPage(
  browser: Browser,
  options?: BrowserContextOptions,
): Promise<{ page: Page; errors: string[] }> {
  const page = await browser.newPage({ viewport: { width: 480, height: 360 }, ...options });
  const errors: string[] = [];
  page.setDefaultTimeout(PATIENCE.timeout);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return { page, errors };
}
