// Drives headless Chromium through its DevTools protocol, on a pipe. Input enters where a device's
// would, so that scrolling, focus and touch-action work as they do for a reader.
const {spawn} = require("node:child_process");
const {EventEmitter, once} = require("node:events");

const FLAGS = [
  "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
  "--disable-dev-shm-usage", "--disable-smooth-scrolling", "--remote-debugging-pipe",
  // Back must then rebuild the page, which is the harder case.
  "--disable-back-forward-cache",
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []), // or it will not start
];
const MODIFIERS = {alt: 1, ctrl: 2, shift: 8};
const KEY_CODES = {Tab: 9, Enter: 13, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40};

class Browser extends EventEmitter {
  constructor(program, profile) {
    super();
    this.child = spawn(program, [...FLAGS, `--user-data-dir=${profile}`, "about:blank"],
      {stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"]});
    this.waiting = new Map();
    this.lastId = 0;
    let log = "";
    let unread = "";
    this.child.stderr.on("data", text => (log += text));
    this.child.stdio[4].setEncoding("utf8").on("data", text => {
      const messages = (unread + text).split("\0");
      unread = messages.pop();
      messages.forEach(message => this.receive(JSON.parse(message)));
    });
    this.ended = once(this.child, "close").then(() => this.waiting.forEach(
      ({reject}) => reject(new Error(`Chromium ended:\n${log}`))));
  }

  receive({id, result, error, method, params}) {
    if (method) {
      this.emit(method, params);
      return;
    }
    const {resolve, reject, asked} = this.waiting.get(id);
    this.waiting.delete(id);
    if (error) reject(new Error(`${asked}: ${error.message}`));
    else resolve(result);
  }

  send(method, params, sessionId) {
    const id = ++this.lastId;
    this.child.stdio[3].write(`${JSON.stringify({id, method, params, sessionId})}\0`);
    return new Promise((resolve, reject) => this.waiting.set(id, {resolve, reject, asked: method}));
  }

  async close() {
    await this.send("Browser.close");
    await this.ended;
  }
}

// A point is [x, y], in CSS pixels of the window. Each action returns once its result has been drawn.
class Tab {
  // `prelude` is a function to run in each page, before the page's own script.
  async start(program, profile, prelude) {
    const browser = this.browser = new Browser(program, profile);
    const {targetId} = await browser.send("Target.createTarget", {url: "about:blank"});
    this.session = (await browser.send("Target.attachToTarget", {targetId, flatten: true})).sessionId;
    this.faults = [];
    browser.on("Runtime.exceptionThrown", ({exceptionDetails: {exception}}) => this.faults.push(exception.description));
    // The page's own policy forbids every request, so one that it tries is logged.
    browser.on("Log.entryAdded", ({entry}) => entry.level === "error" && this.faults.push(entry.text));
    await Promise.all(["Page", "Runtime", "Log"].map(domain => this.send(`${domain}.enable`)));
    await this.send("Page.addScriptToEvaluateOnNewDocument", {source: `(${prelude})()`});
  }

  close() {
    return this.browser.close();
  }

  send(method, params) {
    return this.browser.send(method, params, this.session);
  }

  // Runs a function in the page, where it can see nothing of the test but its arguments.
  async ask(question, ...values) {
    const {result, exceptionDetails} = await this.send("Runtime.evaluate",
      {expression: `(${question})(...${JSON.stringify(values)})`, returnByValue: true, awaitPromise: true});
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  async settle() {
    await this.ask(() => new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    if (this.faults.length > 0) throw new Error(`the page failed: ${this.faults.splice(0).join("\n")}`);
  }

  // For what the browser does in its own time, such as scrolling.
  async until(condition, ...values) {
    for (let frames = 0; !await this.ask(condition, ...values); frames += 2) {
      if (frames > 200) throw new Error(`it never came true that ${condition}`);
      await this.settle();
    }
  }

  async load(method, params) {
    await Promise.all([once(this.browser, "Page.loadEventFired"), this.send(method, params)]);
    await this.settle();
  }

  async open(path, {width = 1280, height = 720, isPhone = false} = {}) {
    await this.send("Emulation.setTouchEmulationEnabled", {enabled: isPhone, maxTouchPoints: 5});
    await this.send("Emulation.setDeviceMetricsOverride", {width, height, deviceScaleFactor: 1, mobile: isPhone});
    // With an address of its own, no visit inherits the scrolling or the form of another.
    const [file, fragment] = path.split("#");
    await this.load("Page.navigate", {url: `file://${file}?${this.browser.lastId}${fragment ? `#${fragment}` : ""}`});
  }

  async back() {
    const {currentIndex, entries} = await this.send("Page.getNavigationHistory");
    await this.load("Page.navigateToHistoryEntry", {entryId: entries[currentIndex - 1].id});
  }

  async resize(width, height) {
    await this.send("Emulation.setDeviceMetricsOverride", {width, height, deviceScaleFactor: 1, mobile: false});
    await this.settle();
  }

  mouse(type, [x, y], {modifier, ...more} = {}) {
    return this.send("Input.dispatchMouseEvent", {type, x, y, modifiers: MODIFIERS[modifier], ...more});
  }

  async hover(point) {
    await this.mouse("mouseMoved", point);
    await this.settle();
  }

  async drag(from, to, modifier) {
    const held = {modifier, button: "left", buttons: 1, clickCount: 1};
    await this.mouse("mouseMoved", from);
    await this.mouse("mousePressed", from, held);
    await this.mouse("mouseMoved", to, held);
    await this.mouse("mouseReleased", to, {...held, buttons: 0});
    await this.settle();
  }

  async click(selector) {
    const point = await this.pointIn(selector);
    await this.drag(point, point);
  }

  async wheel(point, deltaY, {times = 1, modifier} = {}) {
    for (let i = 0; i < times; i++) await this.mouse("mouseWheel", point, {deltaX: 0, deltaY, modifier});
    await this.settle();
  }

  async press(key, modifier) {
    const event = {key, windowsVirtualKeyCode: KEY_CODES[key], modifiers: MODIFIERS[modifier]};
    await this.send("Input.dispatchKeyEvent", {...event, type: "keyDown", text: key.length === 1 ? key : undefined});
    await this.send("Input.dispatchKeyEvent", {...event, type: "keyUp"});
    await this.settle();
  }

  // Each stroke is one finger's [from, to].
  async touch(...strokes) {
    const STEPS = 4;
    const at = share => strokes.map(([from, to], id) => (
      {id, x: from[0] + share * (to[0] - from[0]), y: from[1] + share * (to[1] - from[1])}));
    for (let step = 0; step <= STEPS; step++)
      await this.send("Input.dispatchTouchEvent", {type: step ? "touchMove" : "touchStart", touchPoints: at(step / STEPS)});
    await this.send("Input.dispatchTouchEvent", {type: "touchEnd", touchPoints: []});
    await this.settle();
  }

  // Scrolls to an element, and gives the point at this offset from its corner, or else its middle.
  async pointIn(selector, offset) {
    const {x, y, width, height} = await this.ask(wanted => {
      const found = document.querySelector(wanted);
      found.scrollIntoView({block: "nearest"});
      return found.getBoundingClientRect().toJSON();
    }, selector);
    await this.settle();
    return offset ? [x + offset[0], y + offset[1]] : [x + width / 2, y + height / 2];
  }

  // What can be read in the elements that are shown.
  texts(selector) {
    return this.ask(wanted => [...document.querySelectorAll(wanted)].filter(found => found.checkVisibility())
      .map(found => found.innerText.replaceAll("\u00a0", " ")), selector);
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  style(selector, property) {
    return this.ask((wanted, name) => getComputedStyle(document.querySelector(wanted))[name], selector, property);
  }
}

module.exports = {Tab};
