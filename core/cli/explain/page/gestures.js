// Turns a mouse, a trackpad, fingers, keys and buttons into moves of a camera. Each function is given
// `move`, which calls its argument with the view's camera and then has the view drawn.
const ZOOM_STEP = 1.4;
const KEY_STEP = 20; // as a drag of so many pixels
const WHEEL_PIXELS = [1, 33, 400]; // by deltaMode: a pixel, a line, a page

const COMMANDS = {
  in: camera => camera.zoom(ZOOM_STEP),
  out: camera => camera.zoom(1 / ZOOM_STEP),
  reset: camera => camera.reset(),
};
const KEY_COMMANDS = {"+": "in", "=": "in", "-": "out", "_": "out", "0": "reset", "Home": "reset"};
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

const pageScrolls = () => document.documentElement.scrollHeight > innerHeight;

function pixelOf(canvas, {clientX, clientY}) {
  const {left, top} = canvas.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

// A trackpad's pinch comes as a wheel with Ctrl held, in far smaller steps than a mouse's.
function followWheel(canvas, move) {
  canvas.addEventListener("wheel", event => {
    const isPinch = event.ctrlKey || event.metaKey;
    if (!isPinch && pageScrolls()) return;
    event.preventDefault();
    const growth = -event.deltaY * WHEEL_PIXELS[event.deltaMode] * (isPinch ? 0.01 : 0.002);
    move(camera => camera.zoom(clamp(Math.exp(growth), 1 / ZOOM_STEP, ZOOM_STEP), pixelOf(canvas, event)));
  }, {passive: false});
}

function pinch(move, from, to, other) {
  const apart = finger => Math.max(Math.hypot(finger[0] - other[0], finger[1] - other[1]), 1);
  move(camera => camera.pan((to[0] - from[0]) / 2, (to[1] - from[1]) / 2));
  move(camera => camera.zoom(apart(to) / apart(from), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]));
}

function followPointers(canvas, move) {
  const held = new Map();
  canvas.addEventListener("pointerdown", event => {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixelOf(canvas, event));
  });
  for (const name of ["pointerup", "pointercancel"])
    canvas.addEventListener(name, event => held.delete(event.pointerId));
  canvas.addEventListener("pointermove", event => {
    const from = held.get(event.pointerId);
    if (!from) return;
    const to = pixelOf(canvas, event);
    held.set(event.pointerId, to);
    const other = [...held.values()].find(pixel => pixel !== to);
    const moved = [to[0] - from[0], to[1] - from[1]];
    if (other) pinch(move, from, to, other);
    else if (event.shiftKey || event.buttons !== 1) move(camera => camera.pan(...moved));
    else move(camera => camera.orbit(...moved));
  });
  // One finger may scroll the page, but two are the view's.
  canvas.addEventListener("touchmove", event => {
    if (event.targetTouches.length > 1 && event.cancelable) event.preventDefault();
  }, {passive: false});
  canvas.addEventListener("dblclick", () => move(COMMANDS.reset));
}

function followKeys(canvas, move) {
  canvas.addEventListener("keydown", event => {
    const step = ARROWS[event.key]?.map(sign => sign * KEY_STEP);
    const command = COMMANDS[KEY_COMMANDS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || command)) return;
    event.preventDefault();
    move(command ?? (camera => (event.shiftKey ? camera.pan(...step) : camera.orbit(...step))));
  });
}

function followGestures(figure, move) {
  for (const follow of [followWheel, followPointers, followKeys]) follow(figure.querySelector("canvas"), move);
  for (const button of figure.querySelectorAll("button"))
    button.addEventListener("click", () => move(COMMANDS[button.value]));
}
