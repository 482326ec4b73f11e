// A camera that orbits a point, and the pointer gestures that move it.
const FIELD_OF_VIEW = 0.3; // radians, from top to bottom

class Camera {
  constructor(canvas, redraw) {
    this.canvas = canvas;
    const on = (name, move) => canvas.addEventListener(name, event => {
      if (this.home && move(event) !== false) redraw();
    }, {passive: false});
    on("pointerdown", event => canvas.setPointerCapture(event.pointerId));
    on("pointermove", event => event.buttons !== 0 && this.drag(event));
    on("dblclick", () => this.reset(this.home));
    on("wheel", event => {
      event.preventDefault();
      this.distance *= Math.exp(Math.sign(event.deltaY) * 0.15);
    });
  }

  // `home` is {target, yaw, pitch, distance}. At a yaw of zero it looks along the line of fire.
  reset(home) {
    Object.assign(this, home, {home});
  }

  drag({movementX, movementY, shiftKey}) {
    if (shiftKey) {
      const moved = add(scale(this.right, -movementX), scale(this.up, movementY));
      this.target = add(this.target, scale(moved, this.distance / this.focalLength));
    } else {
      this.yaw -= movementX * 0.006;
      this.pitch = Math.max(-1.55, Math.min(1.55, this.pitch + movementY * 0.006));
    }
  }

  // Call before projecting.
  update() {
    const horizontal = Math.cos(this.pitch);
    this.forward = [Math.sin(this.yaw) * horizontal, -Math.sin(this.pitch), Math.cos(this.yaw) * horizontal];
    this.right = unit(cross(this.forward, [0, 1, 0]));
    this.up = cross(this.right, this.forward);
    this.eye = sub(this.target, scale(this.forward, this.distance));
    this.focalLength = this.canvas.clientHeight / 2 / Math.tan(FIELD_OF_VIEW / 2);
    this.center = [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2];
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
