// What hides a fault, and from where it is best seen.

/** @typedef {{yaw: number, pitch: number}} Angle Radians: round from +Z toward +X, and up. */

/** @type {(angle: Angle) => {right: Vec, up: Vec, toward: Vec}} */
function basisOf({yaw, pitch}) {
  const toward = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
  const right = [Math.cos(yaw), 0, -Math.sin(yaw)];
  return {right, toward, up: cross(toward, right)};
}

/** @type {(box: Box, from: Vec, way: Vec, most: number) => boolean} */
function rayMeetsBox(box, from, way, most) {
  let near = 0, far = most;
  for (let i = 0; i < 3; ++i) {
    const a = (box.min[i] - from[i]) / (way[i] || 1e-30), b = (box.max[i] - from[i]) / (way[i] || 1e-30);
    near = Math.max(near, Math.min(a, b));
    far = Math.min(far, Math.max(a, b));
  }
  return near <= far + 1e-6;
}

/**
 * For each triangle that a ray meets, 1 if at its front and -1 if at its back (Möller and Trumbore).
 * @type {(corners: Float32Array, from: Vec, way: Vec, least: number, most: number) => number[]}
 */
function facesOnRay(corners, [x, y, z], [dx, dy, dz], least, most) {
  const sides = [];
  for (let i = 0; i < corners.length; i += 9) {
    const ax = corners[i + 3] - corners[i], ay = corners[i + 4] - corners[i + 1], az = corners[i + 5] - corners[i + 2];
    const bx = corners[i + 6] - corners[i], by = corners[i + 7] - corners[i + 1], bz = corners[i + 8] - corners[i + 2];
    const px = dy * bz - dz * by, py = dz * bx - dx * bz, pz = dx * by - dy * bx, scale = 1 / (ax * px + ay * py + az * pz);
    const tx = x - corners[i], ty = y - corners[i + 1], tz = z - corners[i + 2], u = (tx * px + ty * py + tz * pz) * scale;
    if (!(u >= 0 && u <= 1)) continue;
    const qx = ty * az - tz * ay, qy = tz * ax - tx * az, qz = tx * ay - ty * ax, v = (dx * qx + dy * qy + dz * qz) * scale;
    const distance = (bx * qx + by * qy + bz * qz) * scale;
    if (v >= 0 && u + v <= 1 && distance > least && distance < most) sides.push(Math.sign(scale));
  }
  return sides;
}

/**
 * The share of `points` that a figure hides from someone far off `toward`.
 * @type {(model: Model, figure: Figure, points: Vec[], toward: Vec) => number}
 */
function shareHidden({view}, figure, points, toward) {
  const reach = view.reach * (figure.isGround ? groundReach : 1);
  const hidden = points.filter(point => rayMeetsBox(figure.box, point, toward, reach) &&
      figure.patches.some(patch => rayMeetsBox(patch.box, point, toward, reach) && facesOnRay(patch.corners, point, toward, 0.002, reach).length));
  return hidden.length / (points.length || 1);
}

/** @type {<T>(all: T[], count: number) => T[]} */
const someOf = (all, count) => all.length <= count ? all : Array.from({length: count}, (_, i) => all[Math.floor(i * all.length / count)]);

/**
 * The points of a list of coordinates that lie in the frame.
 * @type {(model: Model, coordinates: ArrayLike<number>) => Vec[]}
 */
function framedPoints(model, coordinates) {
  const frame = grownBox(model.frame, 0.01);
  return Array.from({length: coordinates.length / 3}, (_, i) => pointAt(coordinates, 3 * i)).filter(point => holds(frame, point));
}

/** @type {(model: Model, role: Role) => Vec[]} */
const cornersOfRole = (model, role) => figuresIn(model, role).flatMap(figure => figure.patches).flatMap(patch => framedPoints(model, patch.corners));

/**
 * What a picture is about. The subject of a leak only stands beside it.
 * @type {(view: ViewRecord) => Role}
 */
const mainRoleOf = view => view.subject && view.rule !== 'leak' ? 'subject' : 'space';

/**
 * Where what floats would meet the other: a place at which they cross once it is a little lower still.
 * @type {(model: Model) => Vec | undefined}
 */
function landingOf(model) {
  const {rule, move} = model.view;
  if (!['floating', 'hanging'].includes(rule) || !(move?.[1] < 0) || !model.view.other?.bodies.length) return undefined;
  const shift = plus(move, [0, -0.01, 0]);
  const lowered = figuresIn(model, 'subject').map(figure => {
    const patches = figure.patches.map(patch => patch.corners.map((part, i) => part + shift[i % 3])).map(corners => ({corners, box: boxAround(corners)}));
    return {...figure, patches, box: boxAroundAll(patches.map(patch => patch.box))};
  });
  const crossings = crossingsOf(lowered, figuresIn(model, 'other'));
  return crossings.length ? pointAt(crossings, 0) : undefined;
}

/**
 * Places that should be in sight: all over the subject, at the fault, and along its ruler and its move.
 * @param {Model} model
 */
function sightPointsOf(model) {
  const {point, ruler, view: {move}} = model;
  const corners = [...new Map(cornersOfRole(model, mainRoleOf(model.view)).map(corner => [corner.join(), corner])).values()];
  const middle = middleOf(boxAround(corners.flat()));
  const points = someOf(corners, 12).map(corner => between(corner, middle, 0.15));
  if (corners.length) points.push(middle);
  points.push(point, ...someOf(framedPoints(model, model.crossings), 4));
  if (move) points.push(plus(point, times(move, 0.9)));
  if (model.landing) points.push(plus(model.landing, [0, 0.01, 0]));
  if (ruler) points.push(between(ruler.from, ruler.to, 0.5), between(ruler.from, ruler.to, 0.9));
  return points;
}

/**
 * Tries angles all round, for one that has little in the way and shows the move from the side.
 * @type {(model: Model, points: Vec[]) => Angle}
 */
function openingAngle(model, points) {
  const {view, ruler} = model, degree = Math.PI / 180;
  const way = unit(view.move ?? (ruler ? minus(ruler.to, ruler.from) : [0, 0, 0]));
  const isLevelWith = view.rule === 'unstable' || (Math.abs(way[1]) > 0.7 && !(view.move && view.intrusion));
  const pitch = (['sealed-room', 'leak'].includes(view.rule) ? 52 : isLevelWith ? 17 : 27) * degree;
  // Boxes and walls read best from between their faces, so turns count from the main figure's longest level edge.
  const main = mainRoleOf(view), folds = figuresIn(model, main)[0]?.folds ?? new Float32Array();
  let edge = [0, 0, 0];
  for (let i = 0; i < folds.length; i += 6) {
    const run = [folds[i + 3] - folds[i], 0, folds[i + 5] - folds[i + 2]];
    if (norm(run) > norm(edge)) edge = run;
  }
  const square = Math.atan2(edge[0], edge[2]);
  const angles = [0, 90, 180, 270].flatMap(side => [18, 36, 54, 72].map(turn => ({yaw: square + (side + turn) * degree, pitch})));
  // What is thin, as a door or a wall, is to be seen more from its face than from its edge.
  const across = unit(cross(edge, [0, 1, 0])), widths = boxAround(cornersOfRole(model, main).flatMap(corner => [dot(corner, across), 0, 0]));
  const isThin = 4 * spanOf(widths) < norm(edge);
  // The end of the subject that the fault is at should be the near one.
  const offset = minus(model.point, middleOf(commonBox(boxOfRole(model, main), model.frame)));
  const aside = times(minus(offset, times(way, dot(offset, way))), 2 / spanOf(model.frame));

  /** @param {Angle} angle */
  const costOf = angle => {
    const {toward} = basisOf(angle), hidden = {plain: 0, other: 0};
    for (const figure of model.figures) {
      const role = figure.role === 'subject' && main === 'space' ? 'other' : figure.role;
      if (role === 'plain' || role === 'other') hidden[role] += shareHidden(model, figure, points, toward);
    }
    const sideOn = view.rule === 'unstable' ? 8 * dot(toward, way) ** 2 : 2.5 * (dot(toward, way) - 0.15) ** 2;
    const shape = (isThin ? 1 - Math.abs(dot(toward, across)) : 0) + 0.15 * Math.cos(4 * (angle.yaw - square));
    // The last term settles ties for the side from which the plan is read.
    return 2 * hidden.other + Math.min(hidden.plain, 2) + sideOn + shape - 2 * (dot(toward, aside) || 0) - 0.05 * (toward[2] + toward[0] / 2);
  };
  return angles.map(angle => ({angle, cost: costOf(angle)})).reduce((best, next) => next.cost < best.cost ? next : best).angle;
}

/**
 * The angle nearest to `angle` that looks across a move, so that an overlap is seen edge on.
 * @type {(angle: Angle, move: Vec) => Angle}
 */
function angleAcross(angle, move) {
  const {toward} = basisOf(angle), way = unit(move), [x, y, z] = unit(minus(toward, times(way, dot(toward, way))));
  return {yaw: Math.atan2(x, z), pitch: Math.asin(y)};
}

/**
 * Where a small fault shows best from `toward`: at a near, high end of the crossing, or at the corner that leads the move.
 * @type {(model: Model, toward: Vec) => Vec}
 */
function detailOf(model, toward) {
  const {move} = model.view;
  if (model.ruler && !model.crossings.length && model.view.rule !== 'unstable') return between(model.ruler.from, model.ruler.to, 0.5);
  /** @type {(points: Vec[], way: Vec) => Vec} */
  const foremost = (points, way) => points.reduce((best, point) => dot(point, way) > dot(best, way) ? point : best, points[0] ?? model.point);
  if (model.crossings.length) return foremost(framedPoints(model, model.crossings), toward);
  if (!move || model.view.intrusion || model.view.rule === 'unstable') return model.point;
  return foremost(cornersOfRole(model, 'subject'), plus(times(unit(move), 100), toward));
}
