// What the chart, the map and the summary share.
const report = pageData.report;
const phaseNames = Object.keys(report.phase_us);

const byId = (id) => document.getElementById(id);
const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const PHASE_COLOURS = ["violet", "green", "blue", "yellow", "orange", "muted", "text", "red"];
const phaseColour = (phase) => colour(PHASE_COLOURS[phase % PHASE_COLOURS.length]);

const number = (value, digits = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const percent = (share) => `${number(100 * share, 1)}%`;
const duration = (us) => (us < 1000 ? `${number(us, us < 10 ? 1 : 0)} µs` : `${number(us / 1000, 2)} ms`);
const quantile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];

// Strings among the children become text, never markup.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function fillTable(id, heads, rows) {
  const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
  byId(id).replaceChildren(row("th", heads), ...rows.map((cells) => row("td", cells)));
}

// A context that draws in CSS pixels, sharp on any screen.
function prepareCanvas(canvas) {
  const { width, height } = canvas.getBoundingClientRect();
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  return { pen, width, height };
}

// The least of 1, 2, 5, 10, 20... that is not below the value.
function roundUp(value) {
  const decade = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 5, 10].map((step) => step * decade).find((step) => step >= value);
}

// `describe` is given the pointer's place on the canvas, and may have nothing to say.
function explainOnHover(canvas, note, usual, describe) {
  note.textContent = usual;
  canvas.onpointermove = (event) => (note.textContent = describe(event.offsetX, event.offsetY) ?? usual);
  canvas.onpointerleave = () => (note.textContent = usual);
}
