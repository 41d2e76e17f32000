// The README's picture of the playground: node screenshot.js SITE FILE.png

import { launch } from "./browser.js";
import { serve } from "./serve.js";

const [server, browser] = [await serve(process.argv[2], 0), await launch()];
const page = await browser.newPage({ viewport: { width: 1240, height: 1030 }, locale: "en" });
await page.goto(server.url);
await page.locator(".answer.joined").waitFor();
await page.evaluate(() => document.fonts.ready);
await page.screenshot({ path: process.argv[3] });
await browser.close();
server.close();
