// Uses the page as a pupil would: in Chromium and in Firefox, with a mouse and with fingers. Run by .ci/browser.
// The page is one canvas, so it is read through the line that it keeps for screen readers, and through its downloads.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const puppeteer = require("puppeteer-core");

const [address, failurePicture] = process.argv.slice(2);
const CHROMIUM_FLAGS = ["--no-sandbox", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
const DEADLINE_MS = 120_000;
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "lifewright-"));
const faults = [];

/** Asks again and again until the answer is truthy, and gives it. */
async function until(what, ask) {
  for (const end = Date.now() + DEADLINE_MS; Date.now() < end; await sleep(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`gave up waiting for ${what}`);
}

const status = (page) => page.evaluate("document.getElementById('status').textContent");

/** Waits until the status line matches. */
async function sees(page, pattern) {
  await until(pattern, async () => pattern.test(await status(page)));
  console.log(`ok: ${pattern}`);
}

/** Lets the page draw a few times, for a step that changes nothing in the status line. */
async function repaints(page) {
  for (let frame = 0; frame < 6; frame++) await page.evaluate("new Promise(requestAnimationFrame)");
}

async function load(page, url = address) {
  await page.goto("about:blank");
  await page.goto(url);
  await until("the app to start", () => page.evaluate("document.getElementById('loading').hidden"));
  await repaints(page);
}

/** Presses a key such as `m` or `Control+s`. */
async function press(page, chord) {
  const [key, modifier] = chord.split("+").reverse();
  if (modifier) await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  if (modifier) await page.keyboard.up(modifier);
  await repaints(page);
}

/** Presses a key that opens a dialog, and answers the dialog. */
async function answer(page, chord, text) {
  await press(page, chord);
  await page.keyboard.type(text);
  await press(page, "Enter");
}

async function drag(page, [x, y], [toX, toY]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(toX, toY);
  await page.mouse.up();
  await repaints(page);
}

/** Waits for a download of this name, and removes it. */
async function downloaded(name) {
  const file = path.join(scratch, name);
  await until(name, () => fs.statSync(file, { throwIfNoEntry: false })?.size);
  const text = fs.readFileSync(file, "utf8");
  fs.rmSync(file);
  return text;
}

/** An empty, paused board at the greatest zoom. Gives the width of a cell on the page: 64 of the screen's pixels. */
async function emptyBoard(page) {
  await sees(page, /Gosper glider gun\. Running\. Generation [1-9]/);
  await page.keyboard.press("Enter");
  await page.keyboard.type("c]]]]]]]]");
  await sees(page, /Paused\. Generation 0\. Population 0\./);
  await repaints(page);
  return 64 / (await page.evaluate("devicePixelRatio"));
}

async function withMouse(page) {
  await load(page);
  const cell = await emptyBoard(page);
  await drag(page, [600, 400], [600 + 3 * cell, 400]);
  await sees(page, /Population 4\./);
  await page.keyboard.press("Enter");
  await sees(page, /Running\. Generation \d\d+\. Population 6\./); // four in a row become a beehive

  await answer(page, "Control+s", "hive.rle");
  await sees(page, /Paused.* The board now.* The start: generation 0, 4 cells/);
  await press(page, "Enter");
  assert.match(await downloaded("hive.rle"), /b2o\$o2bo\$b2o!/);
  await answer(page, "m", "Row é");
  await press(page, "Tab");
  await press(page, "Enter");
  await sees(page, /Saved generation 0 /);
  await load(page);
  await answer(page, "l", "row é");
  await sees(page, /Row é\..* Population 4\./);

  await page.mouse.click((await page.evaluate("innerWidth")) - 50, 18); // Copy link
  const link = await until("a link in the address", () => page.evaluate("location.hash && location.href"));
  assert.equal(await page.evaluate("navigator.clipboard.readText()"), link);
  await press(page, "c");
  assert.equal(await page.evaluate("location.href"), address);
  await load(page, link);
  await sees(page, /Population 4\./);
  await load(page, `${address}#pattern=weekender`);
  await sees(page, /weekender\. Paused\. Generation 0\. Population 36\./i);
  await press(page, "i");
  await sees(page, /2c\/7 orthogonal/);
  await answer(page, "Control+e", "");
  assert.match(await downloaded("weekender.png"), /^.PNG/);
  await page.evaluate("location.hash = 'rle=%%%'");
  await sees(page, /Error: .*link/);

  await page.evaluate(`{
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["x = 8, y = 1\\n8o!"], "eight.rle"));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }`);
  await sees(page, /eight.* Population 8\./);

  // In this rule the acorn explodes, so Go to never arrives. The page must answer during it.
  await page.evaluate("location.hash = 'pattern=acorn&rule=B2/S'");
  await sees(page, /Acorn/i);
  await answer(page, "j", "1e9");
  await sees(page, /Going to generation/);
  await page.keyboard.press("Escape");
  await sees(page, /Cancelled/);
}

async function withFileChooser(page) {
  await load(page);
  fs.writeFileSync(path.join(scratch, "seven.rle"), "x = 7, y = 1\n7o!");
  const [chooser] = await Promise.all([page.waitForFileChooser(), press(page, "Control+o")]);
  await chooser.accept([path.join(scratch, "seven.rle")]);
  await sees(page, /seven.* Population 7\./);
}

async function keepingWork(page) {
  await load(page);
  const cell = await emptyBoard(page);
  await drag(page, [600, 400], [600 + 4 * cell, 400]);
  await press(page, "s");
  await drag(page, [600, 400 - cell], [600 + 2 * cell, 400]);
  await page.evaluate("navigator.clipboard.writeText('mine')");
  await press(page, "Shift+Delete");
  await sees(page, /Population 3\./);
  assert.equal(await page.evaluate("navigator.clipboard.readText()"), "mine");

  for (const chord of ["Control+a", "Control+x", "Escape"]) await press(page, chord);
  await sees(page, /Population 0\./);
  await press(page, "Control+v");
  await sees(page, /Population 3\./);
  await until("a draft", () => page.evaluate("Object.keys(localStorage).some((key) => key.includes('recovery'))"));

  const second = await page.browser().newPage();
  await load(second);
  await sees(second, /Running\. Generation \d\d/);
  assert.doesNotMatch(await status(second), /Unsaved work/);
  await second.close();
  await page.bringToFront();
  await load(page);
  await sees(page, /Unsaved work from last time: Untitled, 3 cells\./);

  // A reload comes sooner than the draft would be written.
  await drag(page, [600, 500], [600, 500]);
  await page.reload();
  await sees(page, /Unsaved work from last time: Gosper glider gun, \d+ cells; Untitled, 3 cells\./);
}

/** Keeps a picture of the page beside that of a failure. */
async function screenshot(page, name) {
  const folder = path.join(path.dirname(failurePicture), "shots");
  fs.mkdirSync(folder, { recursive: true });
  await repaints(page);
  await page.screenshot({ path: path.join(folder, `browser-${name}.png`) });
}

async function building(page) {
  await load(page, `${address}#pattern=Gosper%20glider%20gun&view=-10,-20,80,70`);
  await sees(page, /Paused\. Generation 0\. Population 36\./);
  await press(page, "0");
  await answer(page, "l", "eater 1");
  await sees(page, /Population 7\..* Tab 2 of 2\./);
  for (const chord of ["Control+c", "1", "Control+v"]) await press(page, chord);
  await page.mouse.move(860, 460);
  await sees(page, /Stamp in phase 0, mode Or\./);
  await press(page, "*");
  await sees(page, /Lined up.* Eats cleanly\./);
  await screenshot(page, "stamp");
  await press(page, "Enter");

  await press(page, "2");
  await answer(page, "l", "Gosper glider gun");
  await page.keyboard.type("1%");
  await sees(page, /7 only here, 0 only in Gosper glider gun\./);
  await answer(page, "j", "600");
  await sees(page, /Generation 600\..* only here, [1-9]\d only in Gosper/);
  await screenshot(page, "compare");
  await page.keyboard.type("%2f");
  await page.evaluate("navigator.clipboard.writeText('bo$2bo$3o!')");
  await press(page, "Control+v");
  await page.keyboard.type(" v");
  await sees(page, /Stamp in phase 1, mode Copy\./);
  await press(page, "z");
  await sees(page, /Found in 20 places\./);
  await screenshot(page, "find");
  await press(page, "!");
  await sees(page, /Generation 600\. Population 36\./);
  for (const chord of ["Control+a", "("]) await press(page, chord);
  await sees(page, /Generation 600\. Population 39\./);

  await page.reload();
  await sees(page, /Generation 600\. Population 39\..* Tab 2 of 2\./);
  await press(page, "1");
  await sees(page, /Generation 600\..* Tab 1 of 2\./);
  await page.setViewport({ width: 390, height: 760 });
  await page.keyboard.type("%f");
  await press(page, "Control+v");
  await sees(page, /only in Gosper.* Stamp in phase 0/);
  await screenshot(page, "phone");
}

async function withFingers(page) {
  await page.setViewport({ width: 390, height: 760, hasTouch: true, isMobile: true });
  const browser = await page.createCDPSession();
  /** Puts fingers down at the first of `steps`, and moves them through the rest. A step has each finger's x. */
  async function stroke(y, ...steps) {
    for (const [index, step] of [...steps, []].entries()) {
      const type = index === 0 ? "touchStart" : step.length ? "touchMove" : "touchEnd";
      await browser.send("Input.dispatchTouchEvent", { type, touchPoints: step.map((x, id) => ({ x, y, id })) });
      await repaints(page);
    }
  }
  await load(page);
  await emptyBoard(page);
  await stroke(300, [60], [60 + 4 * 64]);
  await sees(page, /Population 5\./);
  // The pinch halves the cells and draws nothing, so the same stroke then crosses twice as many.
  await stroke(400, [100, 300], [150, 250]);
  await stroke(550, [60], [60 + 4 * 64]);
  await sees(page, /Population 14\./);
  await page.touchscreen.tap(48, 66); // Run
  await sees(page, /Running/);
}

/** A browser with a new profile, whose screen really has this many pixels to a point. */
async function launch(name, scale) {
  const common = { headless: false, defaultViewport: null, protocolTimeout: DEADLINE_MS, timeout: DEADLINE_MS };
  if (name === "firefox") {
    const extraPrefsFirefox = {
      "layout.css.devPixelsPerPx": String(scale),
      "webgl.force-enabled": true,
      "dom.events.testing.asyncClipboard": true,
      "browser.download.folderList": 2,
      "browser.download.dir": scratch,
      "browser.download.alwaysOpenPanel": false,
    };
    const args = ["--width=1280", "--height=820"];
    return puppeteer.launch({ ...common, browser: name, executablePath: process.env.FIREFOX, args, extraPrefsFirefox });
  }
  const args = [...CHROMIUM_FLAGS, `--force-device-scale-factor=${scale}`, "--window-size=1280,820"];
  const downloadBehavior = { policy: "allow", downloadPath: scratch };
  const browser = await puppeteer.launch({ ...common, executablePath: process.env.CHROMIUM, args, downloadBehavior });
  await browser.defaultBrowserContext().overridePermissions(address, ["clipboard-read", "clipboard-sanitized-write"]);
  return browser;
}

async function visit(name, scale, scenario) {
  console.log(`-- ${scenario.name}, in ${name} at a scale of ${scale}`);
  const browser = await launch(name, scale);
  const [page] = await browser.pages();
  page.on("request", (request) => {
    const url = request.url().replace(/^blob:/, "");
    if (!url.startsWith(address) && url !== "about:blank") faults.push(`a request for ${url}`);
  });
  page.on("pageerror", (error) => faults.push(String(error)));
  // A request that the page's own policy blocks shows only here.
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  try {
    await scenario(page);
    assert.equal(await page.evaluate("devicePixelRatio"), scale);
  } catch (error) {
    console.error("The status line:", await status(page), faults);
    await page.screenshot({ path: failurePicture });
    throw error;
  } finally {
    await browser.close();
  }
}

async function main() {
  try {
    await visit("chromium", 1, withMouse);
    await visit("chromium", 1, withFileChooser);
    await visit("chromium", 1, withFingers);
    await visit("chromium", 1, building);
    await visit("chromium", 2, keepingWork);
    await visit("firefox", 1, keepingWork);
    await visit("firefox", 2, withMouse);
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
  assert.deepEqual(faults, []);
  console.log("ok: no errors, and no request to another site");
}

main();
