// The words and the tables, and the start of the drawing.
function swatch(tint, label) {
  const mark = Object.assign(element("i"), { className: "swatch" });
  mark.style.background = tint;
  return element("span", mark, label);
}

function fillBar(id, parts) {
  byId(id).replaceChildren(...parts.map(({ tint, share }) => {
    const part = element("i");
    Object.assign(part.style, { background: tint, width: `${100 * share}%` });
    return part;
  }));
}

function showVerdict() {
  const share = report.budget_share.p99;
  byId("verdict").textContent =
    `${number(report.players)} players ${share <= 1 ? "fit" : "do not fit"} the tick at ${report.hz} Hz: ` +
    `99 ticks in 100 use at most ${percent(share)} of it`;
  byId("setting").textContent = [
    report.level,
    `${number(report.triangles)} triangles`,
    `${number(report.shots / report.ticks)} shots a tick`,
    `${report.backend}, ${report.isa}, ${report.threads} thread${report.threads === 1 ? "" : "s"}`,
    `hash ${report.hash}`,
  ].join(" · ");
}

function showTimes() {
  const times = (spread) => [spread.p50, spread.p99, spread.max].map((us) => number(us, 1));
  fillTable("phases", ["microseconds", "p50", "p99", "max"], [
    ...phaseNames.map((name, phase) => [swatch(phaseColour(phase), name), ...times(report.phase_us[name])]),
    ["tick", ...times(report.tick_us)],
  ]);
  fillBar("budget", phaseNames.map((name, phase) =>
    ({ tint: phaseColour(phase), share: report.phase_us[name].p50 / report.budget_us })));
  byId("budget-note").textContent =
    `The median tick takes ${duration(report.tick_us.p50)} of ${duration(report.budget_us)}, ` +
    `or ${percent(report.budget_share.p50)}; the slowest took ${percent(report.budget_share.max)}.`;
}

function showEndings() {
  const parts = [["character", "a character", "orange"], ["scenery", "scenery", "muted"], ["nothing", "nothing", "line"]]
    .map(([key, words, tint]) => ({ words, tint: colour(tint), share: report.ended[key] / Math.max(report.shots, 1) }));
  fillBar("endings", parts);
  byId("endings-note").replaceChildren(
    ...parts.flatMap(({ words, tint, share }) => [swatch(tint, `${percent(share)} on ${words}`), " "]));
}

showVerdict();
showTimes();
showEndings();
byId("show-limit").checked = report.budget_share.p99 > 0.25;
byId("show-limit").onchange = drawChart;
window.onresize = () => {
  drawChart();
  drawMap();
};
window.onresize();
