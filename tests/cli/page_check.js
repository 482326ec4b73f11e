// Appended to a page of `raysalvo explain`. It uses the page as a reader would, and puts into the
// title what did not hold.
const faults = [];
const expect = (holds, what) => holds || faults.push(what);
window.addEventListener("error", event => faults.push(event.message));

const canvas = document.querySelector("#whole canvas");
const pixels = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;

function shows(name) {
  const hex = getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
  const wanted = [1, 3, 5].map(at => parseInt(hex.slice(at, at + 2), 16));
  const data = pixels();
  for (let i = 0; i < data.length; i += 4)
    if (data[i + 3] > 100 && wanted.every((value, channel) => Math.abs(data[i + channel] - value) < 12)) return true;
  return false;
}

function changesPicture(act) {
  const before = canvas.toDataURL();
  act();
  return canvas.toDataURL() !== before;
}

const fire = event => () => canvas.dispatchEvent(event);
const toggle = name => () => document.querySelector(`input[name=${name}]`).click();

for (const name of ["yellow", "blue", "orange", "violet", "green", "red"]) expect(shows(name), `shows ${name}`);
const home = canvas.toDataURL();
expect(!changesPicture(fire(new PointerEvent("pointermove", {movementX: 40}))), "ignores a hover");
expect(changesPicture(fire(new PointerEvent("pointermove", {buttons: 1, movementX: 40}))), "orbits");
expect(changesPicture(fire(new PointerEvent("pointermove", {buttons: 1, movementY: 9, shiftKey: true}))), "pans");
expect(changesPicture(fire(new WheelEvent("wheel", {deltaY: 1}))), "zooms");
fire(new MouseEvent("dblclick"))();
expect(canvas.toDataURL() === home, "resets");
for (const name of ["scenery", "now", "other", "then"]) expect(changesPicture(toggle(name)), `hides ${name}`);

const list = document.getElementById("stories");
expect(document.getElementById("headline").textContent.includes("\x3c/script>\x3c!--<img src=x onerror=faults.push(1)>"), "keeps a name");
for (let i = 1; i < list.length; i++) {
  list.selectedIndex = i;
  list.dispatchEvent(new Event("change"));
  expect(document.getElementById("title").textContent.startsWith(`Query ${i},`), `tells query ${i}`);
}
expect(list.length === 7, "lists each query");
expect(document.images.length === 0 && document.querySelector("b") === null, "keeps names as text");
expect(performance.getEntriesByType("resource").length === 0, "loads nothing");
document.title = `faults: [${faults}]`;
