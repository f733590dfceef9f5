// Where two surfaces pass through each other.

/** @typedef {{points: Vec[], box: Box, figure: Figure}} Triangle */

/** @type {(figures: Figure[], box: Box) => Triangle[]} */
function trianglesIn(figures, box) {
  const triangles = [];
  const patches = figures.flatMap(figure => figure.patches.filter(patch => boxesMeet(patch.box, box)).map(({corners}) => ({figure, corners})));
  for (const {figure, corners} of patches) {
    for (let i = 0; i < corners.length; i += 9) {
      const own = boxAround(corners.subarray(i, i + 9));
      if (boxesMeet(own, box)) triangles.push({figure, box: own, points: [pointAt(corners, i), pointAt(corners, i + 3), pointAt(corners, i + 6)]});
    }
  }
  return triangles;
}

/**
 * The two ends of the line on which a triangle passes through another's plane, or none.
 * @type {(points: Vec[], origin: Vec, normal: Vec) => Vec[]}
 */
function cutByPlane(points, origin, normal) {
  // Metres. What is no deeper only touches.
  const flush = 0.0005;
  const heights = points.map(point => dot(minus(point, origin), normal) + flush);
  return points.flatMap((point, i) => {
    const next = (i + 1) % 3;
    return heights[i] < 0 === heights[next] < 0 ? [] : [between(point, points[next], heights[i] / (heights[i] - heights[next]))];
  });
}

/**
 * Whether a triangle, at `point`, is only a face between two pieces of its figure.
 * @type {(triangle: Triangle, normal: Vec, point: Vec) => boolean}
 */
function isInnerFace({figure}, normal, point) {
  const before = plus(point, times(normal, 0.0015)), anyWay = [0.011, 0.9999, 0.007];
  return Boolean(figure.pieced) && figure.patches.flatMap(({corners}) => facesOnRay(corners, before, anyWay, 0, Infinity)).reduce((sum, side) => sum + side, 0) < 0;
}

/** @type {(a: Triangle, b: Triangle) => number[]} */
function crossingOf(a, b) {
  const [normalA, normalB] = [a, b].map(({points: [p, q, r]}) => unit(cross(minus(q, p), minus(r, p))));
  const cutA = cutByPlane(a.points, b.points[0], normalB), cutB = cutA.length ? cutByPlane(b.points, a.points[0], normalA) : [];
  if (!cutB.length) return [];
  const way = minus(cutA[1], cutA[0]), [low, high] = cutB.map(point => dot(minus(point, cutA[0]), way) / dot(way, way)).sort((p, q) => p - q);
  if (!(low < 1 && high > 0)) return [];
  const [from, to] = [Math.max(low, 0), Math.min(high, 1)].map(share => between(cutA[0], cutA[1], share)), middle = between(from, to, 0.5);
  return isInnerFace(a, normalA, minus(middle, times(normalB, 0.0005))) || isInnerFace(b, normalB, minus(middle, times(normalA, 0.0005))) ? [] : [...from, ...to];
}

/**
 * Pairs of points. The space that both reach into is halved until few triangles are left in each part.
 * @type {(first: Figure[], second: Figure[]) => number[]}
 */
function crossingsOf(first, second) {
  const fewPairs = 400, deepest = 24;
  /** @type {number[]} */
  const lines = [];
  /** @type {(as: Triangle[], bs: Triangle[], box: Box, depth: number) => void} */
  const search = (as, bs, box, depth) => {
    if (as.length * bs.length > fewPairs && depth < deepest) {
      const size = minus(box.max, box.min), axis = size.indexOf(Math.max(...size));
      /** @param {Vec} corner */
      const halfway = corner => corner.map((own, i) => i === axis ? middleOf(box)[i] : own);
      const parts = [{min: box.min, max: halfway(box.max)}, {min: halfway(box.min), max: box.max}]
          .map(half => ({half, as: as.filter(a => boxesMeet(a.box, half)), bs: bs.filter(b => boxesMeet(b.box, half))}));
      if (parts.reduce((pairs, part) => pairs + part.as.length * part.bs.length, 0) < 1.5 * as.length * bs.length) {
        for (const part of parts) search(part.as, part.bs, part.half, depth + 1);
        return;
      }
    }
    for (const a of as) {
      for (const b of bs) {
        // A pair may be in several parts, and belongs to the one that holds the first corner of what they share.
        if (boxesMeet(a.box, b.box) && holds(box, commonBox(a.box, b.box).min)) lines.push(...crossingOf(a, b));
      }
    }
  };
  const [boxA, boxB] = [first, second].map(figures => boxAroundAll(figures.map(figure => figure.box)));
  const shared = commonBox(boxA, boxB);
  search(trianglesIn(first, shared), trianglesIn(second, shared), shared, 0);
  return lines;
}
