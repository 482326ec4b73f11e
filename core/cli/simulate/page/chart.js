// Each tick as a column of its phases, against the limit.
const CHART_MARGIN = { left: 64, top: 16, bottom: 22 };
const columnTotal = (column) => column.slice(1).reduce((sum, us) => sum + us, 0);

// A rare spike must not flatten all other ticks, so the scale follows the 99th percentile.
function chartCeiling() {
  const usual = 1.15 * quantile(pageData.columns.map(columnTotal), 0.99);
  return Math.max(usual, byId("show-limit").checked ? 1.05 * report.budget_us : 1);
}

function drawAxes(pen, width, height, ceiling, yOf) {
  const step = roundUp(ceiling / 6);
  pen.textAlign = "right";
  for (let us = 0; us <= ceiling; us += step) {
    pen.fillStyle = colour("line");
    pen.fillRect(CHART_MARGIN.left, Math.round(yOf(us)), width, 1);
    pen.fillStyle = colour("muted");
    pen.fillText(us ? duration(us) : "0", CHART_MARGIN.left - 8, yOf(us) + 4);
  }
  pen.fillText(`tick ${number(report.ticks)}`, width, height - 4);
  pen.textAlign = "left";
  pen.fillText("tick 1", CHART_MARGIN.left, height - 4);
}

function drawColumns(pen, columnWidth, ceiling, yOf) {
  const snap = (x) => Math.round(x * devicePixelRatio) / devicePixelRatio;
  const colours = phaseNames.map((_, phase) => phaseColour(phase));
  pageData.columns.forEach((column, index) => {
    const x = snap(CHART_MARGIN.left + index * columnWidth);
    const wide = Math.max(snap(CHART_MARGIN.left + (index + 1) * columnWidth) - x, 1 / devicePixelRatio);
    let below = 0;
    column.slice(1).forEach((us, phase) => {
      const above = Math.min(below + us, ceiling);
      pen.fillStyle = colours[phase];
      pen.fillRect(x, yOf(above), wide, yOf(below) - yOf(above));
      below = above;
    });
    pen.fillStyle = colour("red");
    if (columnTotal(column) > ceiling) pen.fillRect(x - 1, yOf(ceiling) - 6, wide + 2, 4);
  });
}

// On a dark ground of their own, since the line and its words may lie over the columns.
function drawLimit(pen, width, y, label, tint) {
  pen.fillStyle = colour("panel");
  pen.globalAlpha = 0.8;
  pen.fillRect(CHART_MARGIN.left, y - 2, width, 4);
  pen.fillRect(CHART_MARGIN.left, y - 18, pen.measureText(label).width + 12, 16);
  pen.globalAlpha = 1;
  pen.fillStyle = pen.strokeStyle = tint;
  pen.setLineDash([6, 4]);
  pen.beginPath();
  pen.moveTo(CHART_MARGIN.left, y);
  pen.lineTo(width, y);
  pen.stroke();
  pen.fillText(label, CHART_MARGIN.left + 6, y - 5);
}

function describeColumn(column) {
  const phases = phaseNames.map((name, phase) => `${name} ${duration(column[phase + 1])}`);
  return `Tick ${number(column[0])} took ${duration(columnTotal(column))}: ${phases.join(", ")}.`;
}

function drawChart() {
  const { pen, width, height } = prepareCanvas(byId("chart"));
  const ceiling = chartCeiling();
  const floor = height - CHART_MARGIN.bottom;
  const yOf = (us) => floor - (us / ceiling) * (floor - CHART_MARGIN.top);
  const columnWidth = (width - CHART_MARGIN.left) / pageData.columns.length;
  const limit = report.budget_us;
  drawAxes(pen, width, height, ceiling, yOf);
  drawColumns(pen, columnWidth, ceiling, yOf);
  if (limit <= ceiling) drawLimit(pen, width, yOf(limit), `the limit, ${duration(limit)}`, colour("red"));
  if (limit / 10 <= ceiling && yOf(limit / 10) - yOf(limit) > 2 * LABEL_HEIGHT)
    drawLimit(pen, width, yOf(limit / 10), "a tenth of the limit", colour("text"));

  const notes = [];
  if (pageData.ticksAColumn > 1) notes.push(`Each column is the slowest of ${pageData.ticksAColumn} ticks.`);
  if (report.tick_us.max > ceiling) notes.push("Red marks the ticks that go off the scale.");
  notes.push("Point at a tick for its times.");
  explainOnHover(byId("chart"), byId("chart-note"), notes.join(" "), (x) => {
    const column = pageData.columns[Math.floor((x - CHART_MARGIN.left) / columnWidth)];
    return column && describeColumn(column);
  });
}
