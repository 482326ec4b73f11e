// The level from above, X to the right and Z down, under the mean cost of the shots from each cell.
const map = pageData.map;
const cellSide = map.side / map.columns;
const cells = map.cells.map(([column, row, shots, tests]) => ({
  column, row, shots, tests,
  x: map.x + (column + 0.5) * cellSide,
  z: map.z + (row + 0.5) * cellSide,
}));
const cheapest = quantile(cells.map((cell) => cell.tests), 0.02) ?? 0;
const costliest = quantile(cells.map((cell) => cell.tests), 0.98) ?? 0;
const HEAT = [[50, 90, 230], [170, 70, 210], [255, 100, 90], [255, 235, 110]];

function heatColour(tests) {
  const share = Math.min(Math.max((tests - cheapest) / Math.max(costliest - cheapest, 1), 0), 0.999);
  const stop = Math.floor(share * (HEAT.length - 1));
  const blend = share * (HEAT.length - 1) - stop;
  return `rgb(${HEAT[stop].map((part, i) => Math.round(part + blend * (HEAT[stop + 1][i] - part)))})`;
}

function paintPixels(colourAt) {
  const image = new ImageData(map.pixels, map.pixels);
  for (let at = 0; at < map.ground.length; at++) image.data.set(colourAt(at), 4 * at);
  const canvas = Object.assign(document.createElement("canvas"), { width: map.pixels, height: map.pixels });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

// From 0 to 63 by height, and negative where there is no ground.
const shadeAt = (at) => map.ground.charCodeAt(at) - "?".charCodeAt(0);
const isEdge = (at) => [1, map.pixels].some((step) => Math.abs(shadeAt(at) - shadeAt(at + step)) > 3);
const groundImage = paintPixels((at) => {
  const grey = 42 + 1.5 * shadeAt(at);
  return [grey, grey + 4, grey + 12, shadeAt(at) < 0 ? 0 : 255];
});
const edgeImage = paintPixels((at) => [235, 240, 250, isEdge(at) ? 150 : 0]);

function drawScale(pen, size) {
  const metres = roundUp(map.side / 12);
  pen.fillStyle = colour("text");
  pen.fillRect(8, size - 8, (metres / map.side) * size, 2);
  pen.fillText(`${number(metres)} m`, 14 + (metres / map.side) * size, size - 3);
}

// A cell with a shot or two says little, so the list takes only the busier half.
function listCostliest(pen, cellSize) {
  const enough = quantile(cells.map((cell) => cell.shots), 0.5);
  const worst = cells.filter((cell) => cell.shots >= enough).sort((a, b) => b.tests - a.tests).slice(0, 3);
  pen.textAlign = "center";
  pen.fillStyle = colour("background");
  pen.font = "bold 11px system-ui, sans-serif";
  worst.forEach((cell, rank) =>
    pen.fillText(rank + 1, (cell.column + 0.5) * cellSize, (cell.row + 0.5) * cellSize + 4));
  fillTable("costliest", ["costliest places", "x", "z", "tests a shot", "shots sampled"],
    worst.map((cell, rank) =>
      [`${rank + 1}`, number(cell.x, 1), number(cell.z, 1), number(cell.tests), number(cell.shots)]));
}

function drawMap() {
  const { pen, width } = prepareCanvas(byId("map"));
  const cellSize = width / map.columns;
  const snap = (count) => Math.round(count * cellSize);
  pen.drawImage(groundImage, 0, 0, width, width);
  pen.globalAlpha = 0.75;
  for (const { column, row, tests } of cells) {
    pen.fillStyle = heatColour(tests);
    pen.fillRect(snap(column), snap(row), snap(column + 1) - snap(column), snap(row + 1) - snap(row));
  }
  pen.globalAlpha = 1;
  pen.drawImage(edgeImage, 0, 0, width, width);
  drawScale(pen, width);
  listCostliest(pen, cellSize);

  byId("least").textContent = number(cheapest);
  byId("most").textContent = `${number(costliest)} tests a shot`;
  byId("ramp").style.background = `linear-gradient(to right, ${HEAT.map((stop) => `rgb(${stop})`)})`;
  const usual = "Seen from above, by where the shooter stood. A test is of eight boxes, triangles or hitboxes" +
    (report.backend === "embree" ? "; Embree's work on the level is not counted." : ".");
  explainOnHover(byId("map"), byId("map-note"), usual, (x, y) => {
    const cell = cells.find(({ column, row }) =>
      column === Math.floor(x / cellSize) && row === Math.floor(y / cellSize));
    return cell && `Around x ${number(cell.x, 1)}, z ${number(cell.z, 1)}: ` +
      `${number(cell.tests)} tests a shot, over ${number(cell.shots)} sampled.`;
  });
}
