// Which views a scene gets, and what each looks at. A framing is {caption, target, yaw, pitch, size}:
// the size is the width and the height in metres that must fit, and at a yaw of zero the view looks
// along the line of fire. It may have a `depth`, by which its subject comes nearer than the target,
// and `pivots`, the points that zooming closes in on.
const lowered = (point, metres) => sub(point, [0, metres, 0]);
const closeUpSize = ({extent}, width, height) => [width + 2 * extent, height + 2 * extent];

function frameWholeWay({end, extent}) {
  const yaw = 1.2;
  return {
    caption: "The whole way",
    target: lowered(scale(end, 0.48), 0.7),
    yaw,
    pitch: 0.36,
    size: [1.05 * length(end) + 3 + 2 * extent, Math.abs(end[1]) + 5 + 2 * extent],
    depth: length(end) / 2 * Math.cos(yaw),
    pivots: Array.from({length: 201}, (_, i) => scale(end, i / 200)),
  };
}

function frameStart(scene) {
  const muzzle = scene.traces.find(trace => trace.name === "hand")?.ends[1] ?? [0, 0, 0];
  return {
    caption: "At the start",
    target: lowered(scale(muzzle, 0.55), 0.55),
    yaw: 0.95,
    pitch: 0.25,
    size: closeUpSize(scene, length(muzzle) + 1, 2.6),
  };
}

// From the side, so that the trace is seen to end there.
function frameBlocker(scene) {
  return {
    caption: "At the blocker",
    target: scene.blocker.point,
    yaw: 0.9,
    pitch: 0.25,
    size: closeUpSize(scene, 3, 2.6),
  };
}

// The middle and the diagonal of the box around some balls.
function boxAround(balls) {
  const corner = side => [0, 1, 2].map(axis => side * Math.max(...balls.flatMap(
    ({centers, radius}) => centers.map(center => side * center[axis] + radius))));
  return {center: mix(corner(-1), corner(1), 0.5), diagonal: length(sub(corner(1), corner(-1)))};
}

// The character that was hit or missed at the scene's focus, if one stands there.
function targetOf({characters, focus}) {
  const distance = ({then}) => Math.min(...then.flatMap(
    ({centers, radius}) => centers.map(center => length(sub(center, focus)) - radius)));
  const target = leastBy(characters.filter(({role, mark}) => role === "target" && mark !== "blocker"), distance);
  return target && distance(target) < 3.5 ? target : undefined;
}

function frameEnd(scene, target) {
  const {end, focus, gap, blocker, hits} = scene;
  // Seen from its own side, a near miss does not come in across the body that it misses.
  const side = gap && gap.ends[1][0] < gap.ends[0][0] ? 1 : -1;
  // The close-up takes in the whole of whoever was hit or missed, also by a shot far below the feet.
  const {center, diagonal} = boxAround([{centers: [focus], radius: 0}, ...target?.then ?? []]);
  const fellShort = blocker && !hits.some(hit => hit.isCharacter);
  // Along the line, the target could be hidden by the shooter, by a blocker or by a sweep that meets it.
  const isFromSide = length(focus) < 7 || blocker || (scene.shape && !gap);
  return {
    caption: `At the ${target ? "target" : "end"}${fellShort ? ", not reached" : ""}`,
    target: center,
    yaw: (isFromSide ? 0.8 : 0.04) * side,
    pitch: clamp(0.17 - Math.atan2(end[1], end[2]), -1.5, 1.5),
    size: closeUpSize(scene, Math.max(3.4, diagonal + 0.5), Math.max(2.6, diagonal + 0.5)),
  };
}

// For a query that goes nowhere.
function framePlace(scene) {
  const around = {target: [0, 0, 0], size: closeUpSize(scene, 3, 3), depth: scene.extent};
  return {
    whole: {...around, caption: "From the side", yaw: 0.6, pitch: 0.3},
    start: {...around, caption: "From above", yaw: 0, pitch: 1.5},
    end: scene.hits.length > 0 && {
      caption: "At what it touches", target: scene.focus, yaw: 0.6, pitch: 0.2, size: [3.4, 2.8]},
  };
}

// By the ids of the page's figures. One that has no framing is not shown.
function frameScene(scene) {
  if (scene.kind === "overlap" || scene.kind === "locate") return framePlace(scene);
  const {blocker, focus} = scene;
  const target = targetOf(scene);
  const endsAtBlocker = blocker && !target && length(sub(focus, blocker.point)) < 1;
  return {
    whole: frameWholeWay(scene),
    start: frameStart(scene),
    blocker: blocker && frameBlocker(scene),
    end: !endsAtBlocker && frameEnd(scene, target),
  };
}
