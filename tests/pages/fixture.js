// What the tests of the pages share. They run in an empty folder, and judge a page only by what a reader
// gets from it: its text, and what it draws.
const assert = require("node:assert/strict");
const {execFileSync} = require("node:child_process");
const path = require("node:path");
const {after, before, describe} = require("node:test");
const {Tab} = require("./browser.js");

// Keeps the words and the dots that each canvas shows.
function recordDrawing() {
  const spy = (name, note) => {
    const original = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...values) {
      note(this, ...values);
      return original.apply(this, values);
    };
  };
  // Each drawing begins by scaling to the screen's pixels.
  spy("scale", pen => (pen.canvas.drawn = {labels: [], dots: []}));
  spy("fillText", (pen, text, x, y) => pen.canvas.drawn.labels.push({text, x, y, half: pen.measureText(text).width / 2}));
  spy("arc", (pen, x, y) => (pen.lastArc = [x, y]));
  spy("beginPath", pen => (pen.lastArc = null));
  spy("fill", pen => pen.lastArc && pen.canvas.drawn.dots.push({tint: pen.fillStyle, at: pen.lastArc}));
}

class Reader extends Tab {
  // The colour that the page's style sheet has by this name.
  tint(name) {
    return this.ask(wanted => getComputedStyle(document.body).getPropertyValue(`--${wanted}`).trim(), name);
  }

  drawn(canvas) {
    return this.ask(wanted => document.querySelector(wanted).drawn, canvas);
  }

  async labels(canvas) {
    return (await this.drawn(canvas)).labels.map(label => label.text);
  }

  async dot(canvas, name) {
    const tint = await this.tint(name);
    return (await this.drawn(canvas)).dots.find(dot => dot.tint === tint)?.at;
  }

  // How many pixels have the colour of this name, be it only as a tinge, and the box around them.
  async area(canvas, name, tolerance = 45) {
    return this.ask((wanted, hex, most) => {
      const found = document.querySelector(wanted);
      const {data, width} = found.getContext("2d").getImageData(0, 0, found.width, found.height);
      const [red, green, blue] = [1, 3, 5].map(at => parseInt(hex.slice(at, at + 2), 16));
      const area = {count: 0, left: Infinity, right: 0, top: Infinity, bottom: 0};
      for (let i = 0; i < data.length; i += 4) {
        if (data[i + 3] < 20 || Math.hypot(data[i] - red, data[i + 1] - green, data[i + 2] - blue) > most) continue;
        const [x, y] = [i / 4 % width, Math.floor(i / 4 / width)];
        area.count++;
        [area.left, area.right] = [Math.min(area.left, x), Math.max(area.right, x)];
        [area.top, area.bottom] = [Math.min(area.top, y), Math.max(area.bottom, y)];
      }
      return area;
    }, canvas, await this.tint(name), tolerance);
  }

  // Those of the words on the page that do not stay on one line, or within the window.
  brokenWords(pattern) {
    return this.ask(source => {
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const broken = [];
      while (walker.nextNode()) {
        for (const {0: word, index} of walker.currentNode.data.matchAll(new RegExp(source, "g"))) {
          const range = new Range();
          range.setStart(walker.currentNode, index);
          range.setEnd(walker.currentNode, index + word.length);
          const boxes = [...range.getClientRects()];
          if (boxes.some(box => box.top !== boxes[0].top || box.right > screen.width)) broken.push(word);
        }
      }
      return broken;
    }, pattern.source);
  }
}

// The tests that `define` declares share one browser, whose tab it is given.
function describePage(name, define) {
  const tab = new Reader();
  describe(name, () => {
    before(() => tab.start(process.env.CHROMIUM, path.resolve("profile"), recordDrawing));
    after(() => tab.close());
    define(tab);
  });
}

// Runs the command, and gives the path of its page.
function writePage(name, ...options) {
  execFileSync(process.env.RAYSALVO, [...options, "--html", name]);
  return path.resolve(name);
}

function assertNear(actual, expected, tolerance) {
  const wanted = [expected].flat();
  assert.ok([actual].flat().every((value, i) => Math.abs(value - wanted[i]) <= tolerance),
    `${actual} is not within ${tolerance} of ${expected}`);
}

module.exports = {assertNear, describePage, writePage};
