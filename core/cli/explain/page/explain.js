// Fills the page. Names come from a file, so they only ever go in as textContent.
const element = id => document.getElementById(id);
const shown = name => document.querySelector(`input[name=${name}]`).checked;
const views = Object.fromEntries(["whole", "start", "end"].map(
  id => [id, new View(element(id).querySelector("canvas"), shown)]));

function homes(scene) {
  const {clientWidth, clientHeight} = views.whole.canvas;
  const slope = Math.tan(FIELD_OF_VIEW / 2);
  const toFitLength = (length(scene.end) + 7) / 2 / slope * clientHeight / clientWidth;
  const toFitHeight = (Math.abs(scene.end[1]) + 6) / 2 / slope;
  const hand = scene.traces.find(trace => trace.name === "hand")?.ends[0] ?? [0, 0, 0];
  const lowered = point => sub(point, [0, 0.35, 0]);
  return {
    whole: {target: lowered(scale(scene.end, 0.48)), yaw: 1.2, pitch: 0.42, distance: Math.max(toFitLength, toFitHeight)},
    start: {target: lowered(scale(hand, 0.8)), yaw: 0.95, pitch: 0.3, distance: 7},
    end: {target: lowered(scene.focus), yaw: 0.22, pitch: 0.14, distance: 5.6},
  };
}

function showPicture({picture}) {
  const scene = picture && buildScene(picture, element("up").selectedIndex);
  const home = scene ? homes(scene) : {};
  Object.entries(views).forEach(([id, view]) => view.show(scene, home[id]));
}

function textElement(tag, text) {
  return Object.assign(document.createElement(tag), {textContent: text});
}

function showStory(story) {
  element("title").textContent = story.title;
  Object.assign(element("headline"), {textContent: story.headline, className: story.outcome});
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
