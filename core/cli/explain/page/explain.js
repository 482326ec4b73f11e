// Fills the page. Names come from a file, so they only ever go in as textContent.
const element = id => document.getElementById(id);
const shown = name => document.querySelector(`input[name=${name}]`).checked;
const views = Object.fromEntries(["whole", "start", "end"].map(
  id => [id, new View(element(id).querySelector("canvas"), shown)]));

// The distance from which a view takes in this many metres.
function distanceFor({canvas}, width, height) {
  return Math.max(width * canvas.clientHeight / canvas.clientWidth, height) / 2 / Math.tan(FIELD_OF_VIEW / 2);
}

function homes({end, focus, gap, traces, characters}) {
  const muzzle = traces.find(trace => trace.name === "hand")?.ends[1] ?? [0, 0, 0];
  const lowered = (point, metres) => sub(point, [0, metres, 0]);
  const climb = Math.atan2(end[1], end[2]);
  // Seen from its own side, a near miss does not come in across the body that it misses.
  const side = gap && gap.ends[1][0] < gap.ends[0][0] ? 1 : -1;
  const towardEye = length(end) / 2 * Math.cos(1.2);
  // The close-up takes in the whole of whoever was hit or missed, also by a shot at the feet.
  const marked = characters.find(character => character.marked >= 0)?.then ?? [];
  const body = marked.length > 0 ? middle(marked.flatMap(hitbox => hitbox.centers)) : focus;
  const subject = length(sub(body, focus)) < 2 ? mix(focus, body, 0.7) : focus;
  return {
    whole: {target: lowered(scale(end, 0.46), 0.7), yaw: 1.2, pitch: 0.36,
            distance: distanceFor(views.whole, 1.05 * length(end) + 4, Math.abs(end[1]) + 5) + towardEye},
    start: {target: lowered(scale(muzzle, 0.55), 0.55), yaw: 0.95, pitch: 0.25,
            distance: distanceFor(views.start, length(muzzle) + 1, 2.6)},
    end: {target: subject, yaw: 0.04 * side, pitch: 0.17 - climb,
          distance: distanceFor(views.end, 3.8, 2.6)},
  };
}

function showPicture({picture}) {
  const scene = picture && buildScene(picture, element("up").selectedIndex);
  const home = scene ? homes(scene) : {};
  Object.entries(views).forEach(([id, view]) => view.show(scene, home[id]));
}

const unbroken = text => text.replace(/(\d) (mm|cm|m|ticks?)\b/g, "$1\u00a0$2");

function textElement(tag, text) {
  return Object.assign(document.createElement(tag), {textContent: unbroken(text)});
}

function showStory(story) {
  element("title").textContent = story.title;
  Object.assign(element("headline"), {textContent: unbroken(story.headline), className: story.outcome});
  element("lines").replaceChildren(...story.lines.flatMap(({topic, text}, i) => {
    const term = textElement("dt", topic);
    term.dataset.topic = topic;
    return topic === story.lines[i - 1]?.topic ? [textElement("dd", text)] : [term, textElement("dd", text)];
  }));
  element("up").selectedIndex = story.picture ? guessUp(story.picture) : 1;
  showPicture(story);
}

const {file, stories, leftOut} = pageData;
const chosen = () => stories[element("stories").selectedIndex] ?? {title: "", headline: "No queries", lines: []};

element("file").textContent = file;
element("stories").append(...stories.map(story => textElement("option", `${story.title}: ${story.headline}`)));
element("stories").hidden = stories.length < 2;
element("left-out").textContent = `${leftOut} more are not on this page: choose one with --query.`;
element("left-out").hidden = leftOut === 0;

element("stories").addEventListener("change", () => showStory(chosen()));
element("up").addEventListener("change", () => showPicture(chosen()));
document.querySelectorAll("input").forEach(box => box.addEventListener(
  "change", () => Object.values(views).forEach(view => view.draw())));
showStory(chosen());
