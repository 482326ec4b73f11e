// Text beside points of a canvas, such that none covers another.
const LABEL_HEIGHT = 15;

const boxesMeet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function shortened(pen, text, room) {
  if (pen.measureText(text).width <= room) return text;
  const letters = [...text];
  while (letters.length > 1 && pen.measureText(`${letters.join("")}…`).width > room) letters.pop();
  return `${letters.join("")}…`;
}

// The boxes that a label could have, best first: where it asks to be, and then ever further off.
function placesFor({x, y, rise, isOptional}, half, {width, height}) {
  const boxAt = (across, down) => {
    const left = clamp(x + across - half, 0, width - 2 * half);
    const top = clamp(y + down - LABEL_HEIGHT / 2, 0, height - LABEL_HEIGHT);
    return {left, top, right: left + 2 * half, bottom: top + LABEL_HEIGHT};
  };
  if (isOptional) return [boxAt(0, rise)];
  const rows = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5].map(row => rise + Math.sign(rise) * row * LABEL_HEIGHT);
  return rows.flatMap(down => [0, half + 12, -half - 12].map(across => boxAt(across, down)));
}

function drawLeader(pen, {x, y, tint}, box) {
  const end = [clamp(x, box.left, box.right), clamp(y, box.top, box.bottom)];
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(...end);
  Object.assign(pen, {strokeStyle: tint, lineWidth: 1});
  pen.stroke();
}

// A label is {text, tint, x, y, rise, isOptional}, and stands `rise` pixels below its point. Earlier
// ones choose first. One that finds its place taken moves aside, or is left out if it is optional.
// No label covers a box of `reserved`, and no optional one a box of `keptClear`.
function drawLabels({pen, width, height}, labels, reserved = [], keptClear = []) {
  Object.assign(pen, {font: "600 12px system-ui, sans-serif", textAlign: "center", lineJoin: "round", globalAlpha: 1});
  pen.setLineDash([]);
  const taken = [...reserved];
  const placed = [];
  for (const label of labels) {
    const text = shortened(pen, label.text, Math.min(width - 8, 240));
    const avoided = label.isOptional ? [...taken, ...keptClear] : taken;
    const boxes = placesFor(label, pen.measureText(text).width / 2 + 3, {width, height});
    const box = boxes.find(place => !avoided.some(other => boxesMeet(place, other)));
    if (!box) continue;
    taken.push(box);
    placed.push({text, tint: label.tint, x: (box.left + box.right) / 2, y: box.bottom - 3});
    if (box !== boxes[0]) drawLeader(pen, label, box);
  }
  for (const {text, tint, x, y} of placed) {
    Object.assign(pen, {strokeStyle: colour("background"), fillStyle: tint, lineWidth: 4});
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
}
