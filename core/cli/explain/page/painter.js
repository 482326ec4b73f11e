// Paints things of three dimensions on a 2D canvas, which unlike WebGL is there on every remote desktop
// and server. A style is {fill, stroke, alpha, width, dashes}.
function boundsOf(pixels) {
  const [xs, ys] = [0, 1].map(axis => pixels.map(pixel => pixel[axis]));
  return {left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys)};
}

class Painter {
  constructor(pen, camera) {
    Object.assign(this, {pen, camera, labels: [], keptClear: []});
    pen.lineJoin = pen.lineCap = "round";
  }

  paint({fill, stroke, alpha = 1, width = 1, dashes = []}) {
    Object.assign(this.pen, {globalAlpha: alpha, fillStyle: fill, strokeStyle: stroke, lineWidth: width});
    this.pen.setLineDash(dashes);
    if (fill) this.pen.fill();
    if (stroke) this.pen.stroke();
  }

  outline(pixels, ...styles) {
    this.pen.beginPath();
    pixels.forEach(([x, y]) => this.pen.lineTo(x, y));
    this.pen.closePath();
    styles.forEach(style => this.paint(style));
  }

  face({corners}, style) {
    const {camera} = this;
    this.outline(clipPolygon(corners, [camera.nearPlane]).map(corner => camera.project(corner)), style);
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

  cross(point, radius, tint) {
    if (!this.camera.sees(point)) return;
    const [x, y] = this.camera.project(point);
    this.pen.beginPath();
    for (const side of [radius, -radius]) {
      this.pen.moveTo(x - radius, y - side);
      this.pen.lineTo(x + radius, y + side);
    }
    this.paint({stroke: colour("background"), width: radius / 2 + 3});
    this.paint({stroke: tint, width: radius / 2});
  }

  // The pixels around the convex hull of some balls; none if one of them is too near the eye.
  silhouette({centers, radius}) {
    if (!centers.every(center => this.camera.sees(center))) return [];
    return hull(centers.flatMap(center => {
      const [x, y, zoom] = this.camera.project(center);
      const count = radius > 0 ? clamp(Math.ceil(6 * Math.sqrt(radius * zoom)), 8, 128) : 1;
      return Array.from({length: count}, (_, i) => {
        const angle = 2 * Math.PI * i / count;
        return [x + Math.cos(angle) * radius * zoom, y + Math.sin(angle) * radius * zoom];
      });
    }));
  }

  // Furthest first. `stylesOf` is given a solid and its silhouette.
  solids(list, stylesOf) {
    const depth = solid => this.camera.depth(middle(solid.centers));
    for (const solid of [...list].sort((a, b) => depth(b) - depth(a))) {
      const pixels = this.silhouette(solid);
      if (pixels.length > 2) this.outline(pixels, ...stylesOf(solid, pixels));
    }
  }

  // Lit from the upper left, so that a flat outline reads as round.
  shading(pixels, tint) {
    const {left, top, right, bottom} = boundsOf(pixels);
    const gradient = this.pen.createLinearGradient(left, top, right, bottom);
    gradient.addColorStop(0.15, tint);
    gradient.addColorStop(1.0, `${tint}70`);
    return gradient;
  }

  shows(point) {
    const [x, y] = this.camera.project(point);
    const [middleX, middleY] = this.camera.center;
    return this.camera.sees(point) && Math.abs(x - middleX) <= middleX && Math.abs(y - middleY) <= middleY;
  }

  // Notes a label for drawLabels.
  label(point, label) {
    if (!this.shows(point)) return;
    const [x, y] = this.camera.project(point);
    this.labels.push({...label, x, y});
  }

  // Keeps optional labels off these solids, and off the space above them where a name is read as theirs.
  keepClear(solids) {
    const pixels = solids.flatMap(solid => this.silhouette(solid));
    if (pixels.length === 0) return;
    const bounds = boundsOf(pixels);
    this.keptClear.push({...bounds, top: bounds.top - 2 * LABEL_HEIGHT});
  }
}
