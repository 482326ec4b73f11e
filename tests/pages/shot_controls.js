// How the page of `raysalvo explain` answers a mouse, a trackpad, a keyboard, fingers and the browser.
const assert = require("node:assert/strict");
const {writeFileSync} = require("node:fs");
const path = require("node:path");
const {it} = require("node:test");
const {assertNear, describePage} = require("./fixture.js");
const {ANN, START, WHOLE, chooseNext, explain, person, shot} = require("./scenes.js");

const PAGE = explain("duel", [ANN, person("bob", [1.6, 0, 20])], [shot(), shot({aim: [0.03, 0, 1]}), shot({aim: [0, 1, 1]})]);
const PHONE = {width: 400, height: 700, isPhone: true};

describePage("the shot page's controls", tab => {
  // The dots of the camera and the muzzle tell where a view looks, and their distance how close.
  const landmarks = async (view = START) => [await tab.dot(view, "blue"), await tab.dot(view, "orange")];
  const size = async view => {
    const [camera, muzzle] = await landmarks(view);
    return Math.hypot(camera[0] - muzzle[0], camera[1] - muzzle[1]);
  };
  const growth = async act => {
    const before = await size();
    await act();
    return await size() / before;
  };
  const shift = async act => {
    const before = await landmarks();
    await act();
    return (await landmarks()).map(([x, y], i) => [x - before[i][0], y - before[i][1]]);
  };
  const assertOrbited = ([camera, muzzle]) => assert.ok(camera[0] * muzzle[0] < 0, `moved by ${camera} and ${muzzle}`);
  const assertPanned = (moves, by) => moves.forEach(move => assertNear(move, by, 0.25 * Math.hypot(...by)));
  const scrolled = () => tab.ask(() => scrollY);

  it("zooms by how far the wheel turns", async () => {
    await tab.open(PAGE);
    const middle = await tab.pointIn(START);
    const notch = await growth(() => tab.wheel(middle, -100));
    assertNear(notch, 1.25, 0.1);
    assertNear(await growth(() => tab.wheel(middle, 20, {times: 5})), 1 / notch, 0.001);
    assertNear(await growth(() => tab.wheel(middle, -2)), 1.005, 0.004);
  });

  it("zooms toward the pointer, right up to what is under it", async () => {
    await tab.open(PAGE);
    const muzzle = (await tab.dot(WHOLE, "orange")).map(Math.round);
    await tab.wheel(await tab.pointIn(WHOLE, muzzle), -200, {times: 7});
    assertNear(await tab.dot(WHOLE, "orange"), muzzle, 10);
    assert.ok((await tab.area(WHOLE, "yellow")).count > 400, "the hand trace has not grown");
  });

  it("cannot be zoomed until the scene is lost", async () => {
    await tab.open(PAGE);
    const middle = await tab.pointIn(START);
    assertNear(await growth(() => tab.wheel(middle, 1000, {times: 12})), 0.25, 0.02);
    // Had it gone on zooming in, half as many turns would not lead back to the outer limit.
    await tab.wheel(middle, -1000, {times: 30});
    await tab.wheel(middle, 1000, {times: 15});
    assertNear(await growth(() => tab.wheel(middle, 1000)), 1, 0.001);
  });

  it("orbits with a drag, pans with Shift, and has buttons that zoom and reset", async () => {
    await tab.open(PAGE);
    const home = await landmarks();
    const [x, y] = await tab.pointIn(START);
    assert.deepEqual(await shift(() => tab.hover([x + 9, y])), [[0, 0], [0, 0]]);
    assertOrbited(await shift(() => tab.drag([x, y], [x + 40, y])));
    assertPanned(await shift(() => tab.drag([x, y], [x + 30, y - 20], "shift")), [30, -20]);
    assert.deepEqual(await tab.texts("#start button"), ["−", "+", "Reset"]);
    assertNear(await growth(() => tab.click("#start [aria-label='Zoom in']")), 1.4, 0.1);
    assertNear(await growth(() => tab.click("#start [aria-label='Zoom out']")), 1 / 1.4, 0.1);
    await tab.click("#start button:last-child");
    assert.deepEqual(await landmarks(), home);
  });

  it("takes the keyboard", async () => {
    await tab.open(PAGE);
    const home = await landmarks();
    const isFocused = () => tab.ask(view => document.activeElement.matches(view), START);
    for (let i = 0; i < 8 && !await isFocused(); i++) await tab.press("Tab");
    assert.ok(await isFocused(), "Tab does not reach the view");
    assertOrbited(await shift(() => tab.press("ArrowLeft")));
    assertPanned(await shift(() => tab.press("ArrowDown", "shift")), [0, 20]);
    assertNear(await growth(() => tab.press("+")), 1.4, 0.1);
    assertNear(await growth(() => tab.press("-")), 1 / 1.4, 0.1);
    await tab.press("0");
    assert.deepEqual(await landmarks(), home);
  });

  it("leaves the wheel to a narrow window, but for a trackpad's pinch", async () => {
    await tab.open(PAGE, {width: 500, height: 700});
    const middle = await tab.pointIn(START);
    const top = await scrolled();
    assertNear(await growth(() => tab.wheel(middle, -10, {modifier: "ctrl"})), 1.1, 0.03);
    assert.equal(await scrolled(), top);
    assert.equal(await growth(() => tab.wheel(middle, 60)), 1);
    await tab.until(from => scrollY === from + 60, top);
  });

  it("on a phone, zooms and pans with two fingers, and orbits or scrolls with one", async () => {
    await tab.open(PAGE, PHONE);
    const [x, y] = await tab.pointIn(START);
    const top = await scrolled();
    assertNear(await growth(() => tab.touch([[x - 60, y], [x - 90, y]], [[x + 60, y], [x + 90, y]])), 1.5, 0.1);
    assertPanned(await shift(() => tab.touch([[x - 60, y], [x - 60, y - 40]], [[x + 60, y], [x + 60, y - 40]])), [0, -40]);
    assertOrbited(await shift(() => tab.touch([[x, y], [x + 80, y]])));
    assert.equal(await scrolled(), top);
    await tab.touch([[x, y], [x, y - 100]]);
    await tab.until(from => scrollY > from + 40, top);
  });

  it("frames a resized window as if it had been opened so", async () => {
    await tab.open(PAGE, {width: 820, height: 900});
    const opened = await landmarks(WHOLE);
    await tab.open(PAGE);
    await tab.resize(820, 900);
    assert.deepEqual(await landmarks(WHOLE), opened);
  });

  it("keeps the chosen up axis from query to query", async () => {
    await tab.open(PAGE);
    const withYUp = await landmarks();
    await chooseNext(tab, "#up");
    const withZUp = await landmarks();
    assert.notDeepEqual(withZUp, withYUp);
    await chooseNext(tab, "#stories");
    await tab.press("ArrowUp");
    assert.equal(await tab.ask(() => document.getElementById("up").value), "Z");
    assert.deepEqual(await landmarks(), withZUp);
  });

  it("shows after Back what it showed before", async () => {
    const everything = async () => ({
      title: await tab.text("#title"),
      controls: await tab.ask(() => [...document.querySelectorAll("select, input")].map(each => each.checked ?? each.value)),
      drawn: await tab.drawn(WHOLE),
    });
    await tab.open(PAGE);
    await chooseNext(tab, "#stories");
    await chooseNext(tab, "#up");
    await tab.click("[name=then]");
    const before = await everything();
    assert.match(before.title, /^Query 1,/);
    writeFileSync("elsewhere.html", "");
    await tab.open(path.resolve("elsewhere.html"));
    await tab.back();
    assert.deepEqual(await everything(), before);
  });

  it("follows its address, and survives a wrong one", async () => {
    await tab.open(`${PAGE}#query=2`);
    assert.match(await tab.text("#title"), /^Query 2,/);
    await tab.ask(() => void (location.hash = "query=99&up=W&hide=all"));
    await tab.until(() => document.getElementById("title").textContent.startsWith("Query 0,"));
    assert.equal(await tab.ask(() => document.getElementById("up").value), "Y");
  });
});
