// Draws a scene on a 2D canvas, which unlike WebGL is there on every remote desktop and server.
// Scenery is see-through, since what matters is so often behind a wall.
const colour = name => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const TRACE_COLOURS = {hand: "yellow", camera: "blue", weapon: "orange", ray: "blue", flight: "orange"};
const LIGHT = unit([0.45, 0.8, 0.3]);

class View {
  constructor(canvas, shown) {
    Object.assign(this, {canvas, shown, pen: canvas.getContext("2d")});
    this.camera = new Camera(canvas, () => this.draw());
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  show(scene, home) {
    this.scene = scene;
    if (scene) this.camera.reset(home);
    this.draw();
  }

  draw() {
    const {canvas, pen, scene} = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    if (!scene) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineJoin = pen.lineCap = "round";
    this.camera.update();
    this.labels = [];
    if (this.shown("scenery")) this.drawScenery();
    this.drawCharacters();
    this.drawTraces();
    this.drawMarks();
    this.drawLabels();
  }

  outline(points) {
    this.pen.beginPath();
    points.forEach(([x, y]) => this.pen.lineTo(x, y));
    this.pen.closePath();
  }

  paint({fill, stroke, alpha = 1, width = 1, dashes = []}) {
    Object.assign(this.pen, {globalAlpha: alpha, fillStyle: fill, strokeStyle: stroke, lineWidth: width});
    this.pen.setLineDash(dashes);
    if (fill) this.pen.fill();
    if (stroke) this.pen.stroke();
  }

  lines(list, style, nearPlane = this.camera.nearPlane) {
    const {camera, pen} = this;
    pen.beginPath();
    for (const line of list) {
      const ends = clipLine(line, [nearPlane, camera.farPlane])?.map(end => camera.project(end));
      if (!ends) continue;
      pen.moveTo(ends[0][0], ends[0][1]);
      pen.lineTo(ends[1][0], ends[1][1]);
    }
    this.paint(style);
  }

  dot(point, radius, style) {
    if (!this.camera.sees(point)) return;
    const [x, y] = this.camera.project(point);
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.paint(style);
  }

  drawScenery() {
    const {camera, scene} = this;
    const struck = colour("text");
    for (const face of scene.faces) {
      this.outline(clipPolygon(face.corners, [camera.nearPlane]).map(corner => camera.project(corner)));
      const lightness = 38 + 30 * Math.abs(dot(face.normal, LIGHT));
      this.paint({fill: `hsl(216 28% ${lightness}%)`, alpha: 0.16});
      if (face.isStruck) this.paint({fill: struck, alpha: 0.05});
    }
    this.lines(scene.edges, {stroke: colour("muted"), alpha: 0.4});
    if (this.shown("now")) this.lines(scene.edgesNow, {stroke: colour("violet"), alpha: 0.7, dashes: [4, 4]});
  }

  silhouette({centers, radius}) {
    const steps = radius > 0 ? 32 : 1;
    return hull(centers.flatMap(center => {
      const [x, y, zoom] = this.camera.project(center);
      return Array.from({length: steps}, (_, i) => {
        const angle = 2 * Math.PI * i / steps;
        return [x + Math.cos(angle) * radius * zoom, y + Math.sin(angle) * radius * zoom];
      });
    }));
  }

  // Lit from the upper left, so that a flat outline reads as round.
  shading(points, tint) {
    const [xs, ys] = [0, 1].map(axis => points.map(point => point[axis]));
    const gradient = this.pen.createLinearGradient(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
    gradient.addColorStop(0.15, tint);
    gradient.addColorStop(1.0, `${tint}70`);
    return gradient;
  }

  drawHitboxes(hitboxes, drawOne) {
    const depth = hitbox => this.camera.depth(middle(hitbox.centers));
    const visible = hitboxes.filter(hitbox => hitbox.centers.every(center => this.camera.sees(center)));
    for (const hitbox of visible.sort((a, b) => depth(b) - depth(a))) {
      const points = this.silhouette(hitbox);
      if (points.length < 3) continue;
      this.outline(points);
      drawOne(hitbox, points);
    }
  }

  drawCharacters() {
    const {characters} = this.scene;
    const [background, text, muted, red] = ["background", "text", "muted", "red"].map(colour);
    const ghosts = (time, tint) => this.shown(time) && this.drawHitboxes(characters.flatMap(each => each[time]), () => {
      this.paint({fill: tint, alpha: 0.1});
      this.paint({stroke: tint, alpha: 0.75});
    });
    ghosts("now", colour("violet"));
    ghosts("other", colour("green"));
    if (!this.shown("then")) return;

    const solids = characters.flatMap(({then, marked, isShooter}) => then.map((hitbox, i) => {
      const plain = marked >= 0 || isShooter ? text : muted;
      return {...hitbox, tint: i === marked ? red : plain};
    }));
    this.drawHitboxes(solids, (hitbox, points) => {
      this.paint({fill: background, alpha: 0.8});
      // Far off, outlines would be all that is left of a character.
      const isNear = this.camera.project(hitbox.centers[0])[2] > 25;
      this.paint({fill: this.shading(points, hitbox.tint), stroke: isNear && background, alpha: 0.85});
    });
    for (const {name, then} of characters.filter(each => each.then.length > 0)) {
      const tops = then.flatMap(({centers, radius}) => centers.map(center => add(center, [0, radius, 0])));
      this.label(name, tops.reduce((a, b) => (b[1] > a[1] ? b : a)), text, -10);
    }
  }

  drawTraces() {
    for (const {name, ends} of [...this.scene.traces].reverse()) {
      const tint = colour(TRACE_COLOURS[name]);
      if (name === "flight") {
        this.lines([ends], {stroke: tint, alpha: 0.6, dashes: [2, 5]}, this.camera.lensPlane);
        continue;
      }
      this.lines([ends], {stroke: tint, width: name === "hand" ? 3.5 : 2}, this.camera.lensPlane);
      this.dot(ends[0], 3.5, {fill: tint});
      this.label(name === "weapon" ? "muzzle" : name, ends[0], tint, name === "hand" ? 20 : -10);
    }
  }

  drawMarks() {
    const {gap, hits} = this.scene;
    const red = colour("red");
    hits.forEach(point => this.dot(point, 5, {fill: red, stroke: colour("text"), width: 1.5}));
    if (!gap) return;
    this.lines([gap.ends], {stroke: red, width: 2.5});
    this.dot(gap.ends[0], 3, {fill: red});
    this.label(gap.label, gap.ends[0], red, 22);
  }

  label(text, point, tint, rise) {
    if (!this.camera.sees(point)) return;
    const [x, y] = this.camera.project(point);
    this.labels.push({text, tint, x, y: y + rise});
  }

  // The last matter most, and keep their place where two would overlap.
  drawLabels() {
    const {pen} = this;
    Object.assign(pen, {font: "600 12px system-ui, sans-serif", textAlign: "center", lineWidth: 4, globalAlpha: 1});
    pen.strokeStyle = colour("background");
    pen.setLineDash([]);
    const drawn = [];
    for (const label of this.labels.reverse()) {
      label.half = pen.measureText(label.text).width / 2 + 2;
      if (label.x < 0 || label.x > this.canvas.clientWidth) continue;
      label.x = Math.max(label.half, Math.min(this.canvas.clientWidth - label.half, label.x));
      if (drawn.some(({x, y, half}) => Math.abs(x - label.x) < half + label.half && Math.abs(y - label.y) < 13)) continue;
      drawn.push(label);
      pen.fillStyle = label.tint;
      pen.strokeText(label.text, label.x, label.y);
      pen.fillText(label.text, label.x, label.y);
    }
  }
}
