// Points and boxes in space.

/** @typedef {number[]} Vec X, Y and Z, in metres. */
/** @typedef {{min: Vec, max: Vec}} Box */

/** @type {(a: Vec, b: Vec) => Vec} */
const plus = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
/** @type {(a: Vec, b: Vec) => Vec} */
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
/** @type {(a: Vec, factor: number) => Vec} */
const times = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];
/** @type {(a: Vec, b: Vec) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vec, b: Vec) => Vec} */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vec) => number} */
const norm = a => Math.sqrt(dot(a, a));
/** @type {(a: Vec) => Vec} */
const unit = a => times(a, 1 / (norm(a) || 1));
/** @type {(a: Vec, b: Vec, share: number) => Vec} */
const between = (a, b, share) => plus(a, times(minus(b, a), share));
/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** @type {(coordinates: ArrayLike<number>, at: number) => Vec} */
const pointAt = (coordinates, at) => [coordinates[at], coordinates[at + 1], coordinates[at + 2]];

/** @param {ArrayLike<number>} coordinates Three to a point. @returns {Box} */
function boxAround(coordinates) {
  const min = [Infinity, Infinity, Infinity], max = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < coordinates.length; ++i) {
    min[i % 3] = Math.min(min[i % 3], coordinates[i]);
    max[i % 3] = Math.max(max[i % 3], coordinates[i]);
  }
  return {min, max};
}

/** @type {(boxes: Box[]) => Box} */
const boxAroundAll = boxes => boxAround(boxes.filter(box => box.min[0] <= box.max[0]).flatMap(box => [...box.min, ...box.max]));
/** @type {(a: Box, b: Box) => Box} */
const commonBox = (a, b) => ({min: a.min.map((low, i) => Math.max(low, b.min[i])), max: a.max.map((high, i) => Math.min(high, b.max[i]))});
/** @type {(box: Box, by: number) => Box} */
const grownBox = (box, by) => ({min: box.min.map(low => low - by), max: box.max.map(high => high + by)});
/** @type {(a: Box, b: Box) => boolean} */
const boxesMeet = (a, b) => a.min[0] <= b.max[0] && b.min[0] <= a.max[0] && a.min[1] <= b.max[1] && b.min[1] <= a.max[1] &&
    a.min[2] <= b.max[2] && b.min[2] <= a.max[2];
/** @type {(box: Box, point: Vec) => boolean} */
const holds = (box, point) => boxesMeet(box, {min: point, max: point});
/** @type {(box: Box) => Vec} */
const middleOf = box => between(box.min, box.max, 0.5);
/** @type {(box: Box) => number} */
const spanOf = box => norm(minus(box.max, box.min));
/** @type {(box: Box) => Vec[]} */
const cornersOf = box => [0, 1, 2, 3, 4, 5, 6, 7].map(bits => [0, 1, 2].map(i => (bits >> i & 1 ? box.max : box.min)[i]));
