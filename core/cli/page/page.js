// What every page's script starts with.
const byId = id => document.getElementById(id);
const pageData = JSON.parse(byId("page-data").textContent);

const bodyStyle = getComputedStyle(document.body);
const colour = name => bodyStyle.getPropertyValue(`--${name}`).trim();
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

// The item with the lowest score, or undefined if there is none.
const leastBy = (items, score) => items.reduce((best, item) => (score(item) < score(best) ? item : best), items[0]);

// Strings among the children become text, never markup.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// Clears a canvas, and gives a context that draws on it in CSS pixels, sharp on any screen.
function prepareCanvas(canvas) {
  const {clientWidth: width, clientHeight: height} = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  return {pen, width, height};
}
