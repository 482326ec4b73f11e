// What the chart, the map and the summary share.
const report = pageData.report;
const phaseNames = Object.keys(report.phase_us);

const PHASE_COLOURS = ["violet", "green", "blue", "yellow", "orange", "muted", "text", "red"];
const phaseColour = (phase) => colour(PHASE_COLOURS[phase % PHASE_COLOURS.length]);

const number = (value, digits = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => `${number(100 * share, 1)}%`;
const duration = (us) => (us < 1000 ? `${number(us, us < 10 ? 1 : 0)}\u00a0µs` : `${number(us / 1000, 2)}\u00a0ms`);
const quantile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];

function fillTable(id, heads, rows) {
  const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
  byId(id).replaceChildren(row("th", heads), ...rows.map((cells) => row("td", cells)));
}

// The least of 1, 2, 5, 10, 20... that is not below the value.
function roundUp(value) {
  const decade = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 5, 10].map((step) => step * decade).find((step) => step >= value);
}

// `describe` is given the pointer's place on the canvas, and may have nothing to say. What a finger
// asked for stays when it lifts.
function explainOnHover(canvas, note, usual, describe) {
  note.textContent = usual;
  canvas.onpointermove = canvas.onpointerdown = (event) =>
    (note.textContent = describe(event.offsetX, event.offsetY) ?? usual);
  canvas.onpointerleave = (event) => {
    if (event.pointerType !== "touch") note.textContent = usual;
  };
}
