// Uses the notebook's player in Chromium, with the network off. Run by .ci/python, on a page with two players of 21 frames.

const assert = require("node:assert/strict");
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");

const [file, picture] = process.argv.slice(2);

async function use(page) {
  const [other, player] = await page.$$("div[id^=lifewright]");
  const caption = (root = player) => root.$eval("span", (span) => span.textContent);
  const image = () => player.$eval("img", (img) => img.decode().then(() => img.src));
  const click = async (name) => (await player.$(`button[name=${name}]`)).click();
  const label = () => player.$eval("button[name=start]", (button) => button.textContent);

  const first = await image();
  await click("step");
  assert.equal(await caption(), "Generation 1, population 6");
  assert.notEqual(await image(), first);
  await (await player.$("input")).press("ArrowRight");
  assert.equal(await caption(), "Generation 2, population 7");

  // The clock is ours, so that the run cannot end before it is paused.
  await page.evaluate(() => {
    const timers = new Set();
    window.setInterval = (tick) => timers.add(tick) && tick;
    window.clearInterval = (tick) => timers.delete(tick);
    window.pass = (ticks) => Array.from({ length: ticks }, () => timers.forEach((tick) => tick()));
  });
  await click("start");
  await page.evaluate("pass(3)");
  assert.equal(await label(), "Pause");
  await click("start");
  await page.evaluate("pass(3)");
  assert.deepEqual([await label(), await caption()], ["Start", "Generation 5, population 9"]);
  await click("start");
  await page.evaluate("pass(100)");
  assert.deepEqual([await label(), await caption()], ["Start", "Generation 20, population 32"]);
  await page.screenshot({ path: picture, fullPage: true });
  await click("reset");
  assert.equal(await image(), first);
  assert.equal(await caption(other), "Generation 0, population 5");
}

async function main() {
  const args = ["--disable-background-networking", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];
  const browser = await puppeteer.launch({ executablePath: process.env.CHROMIUM, args });
  try {
    const [page] = await browser.pages();
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
    await page.setOfflineMode(true);
    await page.goto(pathToFileURL(file));
    await use(page);
    assert.deepEqual(faults, []);
    console.log("ok: the player starts, pauses, steps and slides");
  } finally {
    await browser.close();
  }
}

main();
