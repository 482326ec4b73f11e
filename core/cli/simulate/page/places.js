// The places that shots came from, costliest first, and the table of them. A place is one storey of one
// cell of the map.
const map = pageData.map;
const places = map.places
  .map(([column, row, shots, tests, point]) => ({ column, row, shots, tests, point }))
  .sort((a, b) => b.tests - a.tests || b.shots - a.shots);
const AXIS_NAMES = ["x", "y", "z"];
const MOST_LISTED = 10;

// The mean of a shot or two says little. A short run has to make do with the busier half of its places.
const enoughShots = Math.min(10, quantile(places.map((place) => place.shots), 0.5) ?? 0);
const isWellSampled = (place) => place.shots >= enoughShots;
const listedPlaces = () => (byId("list-all").checked ? places : places.filter(isWellSampled)).slice(0, MOST_LISTED);

// To a tenth of a metre or better, and plain enough to paste into an editor.
function inFileUnits(value) {
  const digits = clamp(Math.ceil(Math.log10(map.unit / 0.1) - 1e-6), 0, 12);
  return Number(value.toFixed(digits)).toFixed(digits);
}

function describeCoordinates() {
  const up = AXIS_NAMES[map.axes.findIndex((axis) => axis[1] !== 0)];
  const unit = map.unit === 1 ? "metres" : `units of ${Number(map.unit.toPrecision(6))}\u00a0m`;
  return `Each is where a shooter's hand was, in the level's own coordinates: ${unit}, with ${up} up.`;
}

function listPlaces() {
  const listed = listedPlaces();
  fillTable("costliest", ["place", ...AXIS_NAMES, "tests a shot", "shots sampled"],
    listed.map(({ point, tests, shots }, rank) => [`${rank + 1}`, ...point.map(inFileUnits), number(tests), number(shots)]));
  byId("coordinates").textContent = places.length > 0 ? describeCoordinates() : "No shots were fired.";

  const last = places.filter(isWellSampled).slice(0, MOST_LISTED).at(-1);
  const leftOut = places.filter((place) => !isWellSampled(place) && place.tests > last.tests);
  const fate = byId("list-all").checked ? "may be there by chance" : `${leftOut.length === 1 ? "is" : "are"} left out`;
  byId("few-shots").hidden = leftOut.length === 0;
  byId("left-out").textContent = `${counted(leftOut.length, "costly place")}, of up to ` +
    `${number(leftOut[0]?.tests ?? 0)} tests a shot, had fewer than ${enoughShots} sampled shots and ${fate}.`;
}
