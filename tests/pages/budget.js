// The page of `raysalvo simulate`.
const assert = require("node:assert/strict");
const {readFileSync, writeFileSync} = require("node:fs");
const path = require("node:path");
const {it} = require("node:test");
const {assertNear, describePage, writePage} = require("./fixture.js");

const LEVEL = "<img src=x onerror=\"fail()\"><!--<script>.obj";

// In metres, with Y up: a field, and on it a thicket of small triangles that is costly to shoot along. The
// same level as a file has centimetres, and Z up.
const toFile = ([x, y, z]) => [100 * x, -100 * z, 100 * y];
function writeLevel() {
  const corners = [[100, 0, 0], [100, 0, 400], [500, 0, 0]];
  for (let i = 0; i < 300; i++) corners.push([129.9, 7.4, 22 + i / 10], [130.2, 7.4, 22 + i / 10], [130.2, 7.59, 22 + i / 10]);
  const faces = Array.from({length: corners.length / 3}, (_, i) => `f ${3 * i + 1} ${3 * i + 2} ${3 * i + 3}\n`);
  writeFileSync(LEVEL, [...corners.map(corner => `v ${toFile(corner).join(" ")}\n`), ...faces].join(""));
}

// Each is [the hand in metres, how many of a tick's shots come from it]. Only the first two are level
// with the thicket, and the first has more of it ahead.
const [RARE, UPSTAIRS, DOWNSTAIRS] = [[130, 7.55, 10], [130, 7.55, 45], [130, 1.5, 45]];
const SHOOTERS = [[RARE, 1], [UPSTAIRS, 20], [DOWNSTAIRS, 20], [[150, 1.5, 45], 20]];

function simulate(name, ...options) {
  const header = ["hand", "muzzle", "camera", "aim"].flatMap(part => ["x", "y", "z"].map(axis => `${part}_${axis}`));
  const rows = SHOOTERS.flatMap(([hand, count]) => Array(count).fill([...hand, ...hand, ...hand, 0, 0, 1]));
  writeFileSync("shots.csv", [header, ...rows].join("\n"));
  return writePage(name, "simulate", LEVEL, "--scale", "0.01", "--shots", "shots.csv", "--players", "0", ...options);
}

writeLevel();
const PAGE = simulate("field.html", "--up", "z", "--shots-per-tick", "61", "--ticks", "2");

// The page of a run at 60 Hz whose phases took these microseconds, as [p50, p99]: no test may depend on a clock.
function withTimes(phases) {
  const spread = ([p50, p99], factor = 1) => ({p50: p50 * factor, p99: p99 * factor, max: p99 * factor});
  const tick = [0, 1].map(rank => Object.values(phases).reduce((sum, times) => sum + times[rank], 0));
  writeFileSync("timed.html", readFileSync(PAGE, "utf8").replace(/(?<=id="page-data">)[^<]*/, text => {
    const data = JSON.parse(text);
    Object.assign(data.report, {players: 2000, tick_us: spread(tick), budget_share: spread(tick, 60e-6)});
    Object.keys(phases).forEach(name => (data.report.phase_us[name] = spread(phases[name])));
    return JSON.stringify(data).replaceAll("<", "\\u003c");
  }));
  return path.resolve("timed.html");
}
const LIGHT = {pose: [600, 700], commit: [100, 2000], shots: [300, 300]};
const HEAVY = {pose: [10000, 10000], commit: [5000, 5000], shots: [35000, 74950]};

describePage("the budget page", tab => {
  const places = async () => (await tab.texts("#costliest tr")).slice(1).map(row => row.split("\t"));
  const points = async () => (await places()).map(cells => cells.slice(1, 4));
  const inFile = point => toFile(point).map(value => `${Math.round(value)}`);
  const rankOnMap = async rank => (await tab.drawn("#map")).labels.find(({text}) => `${text}` === `${rank}`);

  it("gives the costliest place as the level's file has it, without commas", async () => {
    await tab.open(PAGE);
    assert.match(await tab.text("#costliest tr:first-child"), /\tx\ty\tz\t/);
    assert.deepEqual((await points())[0], ["13000", "-4500", "755"]);
    assert.match(await tab.text("main"), /units of 0.01 m, with z up/);
  });

  it("keeps storeys apart, in the table and under the pointer", async () => {
    await tab.open(PAGE);
    const rows = await places();
    const [upper, lower] = [UPSTAIRS, DOWNSTAIRS].map(point => rows.find(row => `${row.slice(1, 4)}` === `${inFile(point)}`));
    assert.deepEqual([upper[5], lower[5]], ["40", "40"]);
    assert.ok(Number(upper[4]) > 3 * Number(lower[4]));
    const {x, y} = await rankOnMap(1);
    await tab.hover(await tab.pointIn("#map", [x, y + 9]));
    assert.match(await tab.text("#map-note"), /^At x 13000 y -4500 z 755: .*\nAt x 13000 y -4500 z 150: /);
  });

  it("says which costlier places it leaves out, and lists them when asked", async () => {
    await tab.open(PAGE);
    assert.equal((await places()).length, 3);
    const note = /1 costly place, of up to (\d+) tests a shot, had fewer than 10 sampled shots and is left out/;
    const [, tests] = (await tab.text("main")).match(note);
    await tab.click("#list-all");
    assert.deepEqual((await places())[0], ["1", ...inFile(RARE), tests, "2"]);
  });

  it("says which way the file's axes run on the map, and they do", async () => {
    await tab.open(PAGE);
    assert.match(await tab.text("main"), /\+x →\s+\+y ↑/);
    await tab.click("#list-all");
    const east = (await points()).findIndex(([x]) => x === "15000") + 1;
    const [greaterY, middle, greaterX] = await Promise.all([1, 2, east].map(rankOnMap));
    assert.ok(greaterY.y < middle.y - 100 && greaterX.x > middle.x + 100);

    await tab.open(writePage("arena.html", "simulate", "--players", "4", "--ticks", "1300"));
    assert.match(await tab.text("main"), /\+x →\s+\+z ↓[^]*metres, with y up/);
    assert.match(await tab.text("#chart-note"), /Each column is the slowest of 2 ticks/);
  });

  it("tells a crowd that does not fit from one that does", async () => {
    const look = async () => [await tab.style("#verdict", "color"), await tab.style("header", "backgroundColor")];
    await tab.open(withTimes(LIGHT));
    assert.match(await tab.text("header"), /^2,000 players fit the tick at 60 Hz[^]*at most 18.0%/);
    assert.doesNotMatch(await tab.text("main"), /over the budget/);
    const fitting = await look();
    await tab.open(withTimes(HEAVY));
    assert.match(await tab.text("header"), /^2,000 players do not fit[^]*89.95 ms or more: 5.4 times the 16.67 ms/);
    assert.doesNotMatch(await tab.text("header"), /at most/);
    (await look()).forEach((colour, i) => assert.notEqual(colour, fitting[i]));
    const [overrun, bar] = await Promise.all(["#overrun", "#budget"].map(id => tab.style(id, "width")));
    assertNear(parseFloat(overrun) / parseFloat(bar), 2 / 3, 0.01);
  });

  it("names the costliest phase in words", async () => {
    await tab.open(withTimes(HEAVY));
    assert.match(await tab.text("header"), /costliest phase is resolving the shots \(“shots”\), with 70.0% .* time\.\n/);
    await tab.open(withTimes(LIGHT));
    assert.match(await tab.text("header"), /phase is posing .* 60.0% .* In the slowest ticks it is building each tick's tree/);
    const phases = new Set();
    for (const mode of ["--match", "--visibility"]) {
      await tab.open(writePage("phases.html", "simulate", mode, "--players", "2", "--ticks", "2"));
      (await tab.texts("#phases td:first-child")).slice(0, -1).forEach(phase => phases.add(phase));
    }
    assert.deepEqual(new Set(Object.keys(await tab.ask("() => PHASE_WORDS"))), phases);
  });

  it("breaks no number at 400 px", async () => {
    await tab.open(withTimes({pose: [1234567, 2345678], commit: [100, 2000], shots: [3456789, 4567890]}),
      {width: 400, height: 700, isPhone: true});
    assert.deepEqual(await tab.brokenWords(/\d[\d,.]*/), []);
    assert.equal(await tab.ask(() => document.documentElement.scrollWidth), 400);
  });

  it("keeps the level's name as text, and tells how the shots ended", async () => {
    await tab.open(PAGE);
    assert.ok((await tab.text("#setting")).startsWith(LEVEL));
    assert.deepEqual(await tab.texts("img"), []);
    assert.match(await tab.text("#endings-note"), /100.0% on nothing/);
  });

  it("has a page for a run without shots", async () => {
    await tab.open(simulate("idle.html", "--up", "z", "--shots-per-tick", "0", "--ticks", "2"));
    assert.match(await tab.text("main"), /No shots were fired/);
  });
});
