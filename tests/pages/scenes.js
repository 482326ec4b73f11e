// The parts of the scenarios that the shot page is tested on. Ann stands at the origin and aims along Z,
// with her camera 1 m to the side.
const {writeFileSync} = require("node:fs");
const {writePage} = require("./fixture.js");

const person = (name, position, more) => ({
  name,
  position,
  hitboxes: [
    {part: "body", capsule: {a: [0, 0.3, 0], b: [0, 1.3, 0], radius: 0.3}},
    {part: "head", sphere: {center: [0, 1.7, 0], radius: 0.15}},
  ],
  ...more,
});

// It faces Ann, and is 3 m high.
const wall = (name, left, right, z) => ({
  name,
  mesh: {vertices: [[left, 0, z], [right, 0, z], [right, 3, z], [left, 3, z]], triangles: [[0, 2, 1], [0, 3, 2]]},
});

const ANN = person("ann", [0, 0, 0]);
const shot = more => (
  {shot: {shooter: "ann", hand: [0, 1.4, 0.2], muzzle: [0, 1.4, 0.8], camera: [1, 1.4, -2], aim: [0, 0, 1], ...more}});

function explain(name, bodies, queries) {
  writeFileSync(`${name}.json`, JSON.stringify({format: 1, bodies, queries}));
  return writePage(`${encodeURIComponent(name).replaceAll("%", "")}.html`, "explain", `${name}.json`);
}

// With the keyboard, as the next options of a list are chosen.
async function chooseNext(tab, list, steps = 1) {
  await tab.ask(wanted => document.querySelector(wanted).focus(), list);
  for (let i = 0; i < steps; i++) await tab.press("ArrowDown");
}

const [WHOLE, START, BLOCKER, END] = ["whole", "start", "blocker", "end"].map(id => `#${id} canvas`);

module.exports = {ANN, BLOCKER, END, START, WHOLE, chooseNext, explain, person, shot, wall};
