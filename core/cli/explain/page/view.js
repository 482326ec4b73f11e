// One figure of the page: a scene, a camera on it, and the controls of that camera.
class View {
  constructor(figure, shown) {
    figure.append(byId("view").content.cloneNode(true));
    Object.assign(this, {figure, shown, canvas: figure.querySelector("canvas")});
    followGestures(figure, change => this.move(change));
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  show(scene, framing) {
    this.scene = scene;
    this.figure.hidden = !framing;
    if (!framing) return;
    this.camera = new Camera(framing);
    this.figure.querySelector("figcaption").textContent = framing.caption;
    this.canvas.ariaLabel = `${framing.caption}. Arrow keys orbit, and pan with Shift. Plus and minus zoom, and 0 resets.`;
    this.drawSoon();
  }

  move(change) {
    this.camera.update(this.canvas.clientWidth, this.canvas.clientHeight);
    change(this.camera);
    this.drawSoon();
  }

  // A trackpad sends events faster than a crowd can be drawn.
  drawSoon() {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  // The boxes of the caption and the buttons.
  covered() {
    return [...this.figure.querySelectorAll("figcaption, nav")].map(
      ({offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight}) => (
        {left, top, right: left + offsetWidth, bottom: top + offsetHeight}));
  }

  draw() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const surface = prepareCanvas(this.canvas);
    if (surface.width === 0 || surface.height === 0) return;
    this.camera.update(surface.width, surface.height);
    const painter = new Painter(surface.pen, this.camera);
    drawScene(painter, this.scene, this.shown);
    drawLabels(surface, painter.labels.sort((a, b) => a.rank - b.rank), this.covered(), painter.keptClear);
  }
}
