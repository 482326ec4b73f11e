// A camera that orbits a point. Its distance is kept as a share of the one at which its framing fits
// the canvas, so that a resized view takes in what it did before.
const FIELD_OF_VIEW = 0.3; // radians, from top to bottom
const NEAREST_DISTANCE = 0.3; // metres; the view is then 9 cm high
const FURTHEST_SHARE = 4;

class Camera {
  constructor(framing) {
    this.framing = framing;
    this.reset();
  }

  reset() {
    const {target, yaw, pitch} = this.framing;
    Object.assign(this, {target, yaw, pitch, share: 1});
  }

  orbit(across, down) {
    this.yaw -= across * 0.006;
    this.pitch = clamp(this.pitch + down * 0.006, -1.55, 1.55);
  }

  pan(across, down) {
    const moved = add(scale(this.right, -across), scale(this.up, down));
    this.target = add(this.target, scale(moved, this.distance / this.focalLength));
  }

  // What is at the pixel (x, y) stays there, and grows by about `factor`.
  zoom(factor, [x, y] = this.center) {
    const offCenter = pivot => {
      const [pivotX, pivotY] = this.project(pivot);
      return Math.hypot(pivotX - x, pivotY - y);
    };
    const pivots = (this.framing.pivots ?? []).filter(pivot => this.sees(pivot));
    const depth = this.depth(leastBy(pivots, offCenter) ?? this.target);
    const furthest = FURTHEST_SHARE * this.fittingDistance;
    const distance = clamp(depth / factor, Math.min(depth, NEAREST_DISTANCE), Math.max(depth, furthest));
    const aside = add(scale(this.right, x - this.center[0]), scale(this.up, this.center[1] - y));
    const eye = add(this.eye, scale(add(this.forward, scale(aside, 1 / this.focalLength)), depth - distance));
    this.target = add(eye, scale(this.forward, distance));
    this.share = distance / this.fittingDistance;
  }

  // Call before projecting, and before each move.
  update(width, height) {
    const {size, depth = 0} = this.framing;
    const horizontal = Math.cos(this.pitch);
    this.forward = [Math.sin(this.yaw) * horizontal, -Math.sin(this.pitch), Math.cos(this.yaw) * horizontal];
    this.right = unit(cross(this.forward, [0, 1, 0]));
    this.up = cross(this.right, this.forward);
    this.center = [width / 2, height / 2];
    this.focalLength = height / 2 / Math.tan(FIELD_OF_VIEW / 2);
    this.fittingDistance = this.focalLength * Math.max(size[0] / width, size[1] / height) + depth;
    this.distance = this.share * this.fittingDistance;
    this.eye = sub(this.target, scale(this.forward, this.distance));
    const planeAt = (share, side) => ({
      normal: scale(this.forward, side),
      limit: side * (dot(this.eye, this.forward) + share * this.distance),
    });
    // Bodies close to the eye would only hide the target. Traces come almost up to the lens.
    this.nearPlane = planeAt(0.55, -1);
    this.lensPlane = planeAt(0.05, -1);
    this.farPlane = planeAt(50, 1);
  }

  sees(point) {
    return excess(this.nearPlane, point) <= 0;
  }

  depth(point) {
    return dot(sub(point, this.eye), this.forward);
  }

  // Its place on the canvas, and the pixels that a metre takes there.
  project(point) {
    const offset = sub(point, this.eye);
    const zoom = this.focalLength / dot(offset, this.forward);
    return [this.center[0] + dot(offset, this.right) * zoom, this.center[1] - dot(offset, this.up) * zoom, zoom];
  }
}
