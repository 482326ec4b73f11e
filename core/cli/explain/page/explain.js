// Fills the page. What the reader chooses is kept in the address, as in #query=3&up=Z&hide=now, so
// that Back, a reload and a link all bring back the same picture.
const {file, stories, leftOut} = pageData;
const layerBoxes = [...document.querySelectorAll("footer input")];
const shown = name => layerBoxes.find(box => box.name === name).checked;
const views = [...document.querySelectorAll("figure")].map(figure => new View(figure, shown));
const guessedUp = guessUp(stories.map(story => story.picture).filter(Boolean));
const NO_STORY = {title: "", headline: "No queries", outcome: "other", lines: []};

const chosenStory = () => stories[byId("stories").selectedIndex] ?? NO_STORY;
const unbroken = text => text.replace(/(\d) (mm|cm|m|ticks?)\b/g, "$1\u00a0$2");

function showPicture() {
  const {picture, headline, lines} = chosenStory();
  const scene = picture && buildScene(picture, byId("up").selectedIndex);
  const framings = scene ? frameScene(scene) : {};
  views.forEach(view => view.show(scene, framings[view.figure.id]));
  const reason = lines.find(line => line.topic === "Reason")?.text ?? `${headline}.`;
  byId("no-picture").textContent = `There is nothing to draw. ${reason}`;
  byId("no-picture").hidden = Boolean(scene);
  byId("close-ups").hidden = document.querySelector("footer").hidden = !scene;
}

function showStory() {
  const {title, headline, outcome, differs, lines} = chosenStory();
  byId("title").textContent = title;
  byId("headline").textContent = unbroken(headline);
  byId("headline").dataset.outcome = outcome;
  byId("differs").hidden = !differs;
  byId("lines").replaceChildren(...lines.flatMap(({topic, text}, i) => {
    const term = element("dt", topic);
    term.dataset.topic = topic;
    return [...(topic === lines[i - 1]?.topic ? [] : [term]), element("dd", unbroken(text))];
  }));
  showPicture();
}

function readAddress() {
  const choices = new URLSearchParams(location.hash.slice(1));
  const query = Number(choices.get("query"));
  const up = ["X", "Y", "Z"].indexOf(choices.get("up"));
  byId("stories").selectedIndex = stories[query] ? query : 0;
  byId("up").selectedIndex = up < 0 ? guessedUp : up;
  layerBoxes.forEach(box => (box.checked = !choices.getAll("hide").includes(box.name)));
  showStory();
}

function writeAddress() {
  const hidden = layerBoxes.filter(box => !box.checked).map(box => ["hide", box.name]);
  const choices = [["query", byId("stories").selectedIndex], ["up", byId("up").value], ...hidden];
  history.replaceState(null, "", `#${new URLSearchParams(choices)}`);
}

byId("file").textContent = file;
byId("stories").append(...stories.map(story => element("option", `${story.title}: ${story.headline}`)));
byId("stories").hidden = stories.length < 2;
byId("left-out").textContent = `${leftOut} more are not on this page: choose one with --query.`;
byId("left-out").hidden = leftOut === 0;

byId("stories").addEventListener("change", showStory);
byId("up").addEventListener("change", showPicture);
layerBoxes.forEach(box => box.addEventListener("change", () => views.forEach(view => view.drawSoon())));
addEventListener("change", writeAddress);
addEventListener("hashchange", readAddress);
readAddress();
