// What one close-up draws, moved to the middle of its frame so that floats hold it however far out it lies.

/** @typedef {{corners: Float32Array, box: Box}} Patch Nine coordinates to a triangle, wound outward. */
/**
 * @typedef {object} Figure A body, as far as it is within reach.
 * @property {Role} role
 * @property {Patch[]} patches
 * @property {Float32Array} folds
 * @property {Box} box
 * @property {boolean} hollow
 * @property {boolean} [isGround]
 */
/**
 * @typedef {object} Model
 * @property {ViewRecord} view
 * @property {Figure[]} figures
 * @property {Box} frame
 * @property {Vec} point
 * @property {{from: Vec, to: Vec, text: string}} [ruler]
 * @property {number[]} crossings Pairs of points: where the intruder's surface passes through the other's.
 */

/**
 * @param {ArrayLike<number>} steps
 * @param {number[]} axes
 * @param {Vec} at
 */
function placed(steps, axes, at) {
  const points = new Float32Array(steps.length);
  for (let i = 0; i < steps.length; i += 3) {
    for (let k = 0; k < 3; ++k) points[i + k] = at[k] + steps[i] * axes[k] + steps[i + 1] * axes[3 + k] + steps[i + 2] * axes[6 + k];
  }
  return points;
}

/** @type {(box: Box, axes: number[], at: Vec) => Box} */
function placedBox(box, axes, at) {
  const middle = placed(middleOf(box), axes, at), half = placed(times(minus(box.max, box.min), 0.5), axes.map(Math.abs), [0, 0, 0]);
  return {min: minus(pointAt(middle, 0), pointAt(half, 0)), max: plus(pointAt(middle, 0), pointAt(half, 0))};
}

/**
 * @param {BodyRecord} body
 * @param {Tile[]} tiles
 * @param {Vec} at
 * @param {Role} role
 * @returns {Figure}
 */
function figureOf({axes, hollow = false}, tiles, at, role) {
  const isMirrored = dot(cross(pointAt(axes, 0), pointAt(axes, 3)), pointAt(axes, 6)) < 0;
  const patches = tiles.map(tile => {
    const corners = placed(tile.corners, axes, at);
    for (let i = 0; isMirrored && i < corners.length; i += 9) corners.set([...pointAt(corners, i + 3), ...pointAt(corners, i)], i);
    return {corners, box: boxAround(corners)};
  });
  return {role, patches, hollow, folds: placed(knownFoldsOf(tiles), axes, at), box: boxAroundAll(patches.map(patch => patch.box))};
}

/** @type {(y: number, reach: number, role: Role) => Figure} */
function groundFigure(y, reach, role) {
  const corners = new Float32Array([[-1, -1], [-1, 1], [1, 1], [-1, -1], [1, 1], [1, -1]].flatMap(([x, z]) => [2 * x * reach, y, 2 * z * reach]));
  const box = boxAround(corners);
  return {role, patches: [{corners, box}], box, folds: new Float32Array(), hollow: false, isGround: true};
}

/** @type {(model: Model, role: Role) => Figure[]} */
const figuresIn = (model, role) => model.figures.filter(figure => figure.role === role);
/** @type {(model: Model, role: Role) => Box} */
const boxOfRole = (model, role) => boxAroundAll(figuresIn(model, role).map(figure => figure.box));

/**
 * @param {SceneRecords} records
 * @param {ViewRecord} view
 * @returns {Model}
 */
function modelOf(records, view) {
  const centre = middleOf(view), frame = {min: minus(view.min, centre), max: minus(view.max, centre)};
  const reach = grownBox({min: [0, 0, 0], max: [0, 0, 0]}, view.reach);
  // What is wholly above the frame, such as the next storey, is lifted off.
  const open = {min: reach.min, max: [view.reach, frame.max[1] + 0.02, view.reach]};
  /** @type {Map<number, Role>} */
  const roles = new Map();
  for (const role of /** @type {const} */ (['subject', 'other', 'space'])) {
    for (const id of view[role]?.bodies ?? []) roles.set(id, role);
  }
  const spaces = new Set([...records.views.values()].flatMap(each => each.space?.bodies ?? []));

  const figures = [];
  for (const [id, body] of records.bodies) {
    const role = roles.get(id) ?? 'plain', at = minus(body.at, centre);
    if (role === 'plain' && spaces.has(id)) continue;
    const tiles = (records.tiles.get(body.shape) ?? []).filter(tile => boxesMeet(placedBox(tile.box, body.axes, at), reach));
    if (tiles.some(tile => role !== 'plain' || boxesMeet(placedBox(tile.box, body.axes, at), open))) figures.push(figureOf(body, tiles, at, role));
  }
  if (view.ground !== undefined) figures.push(groundFigure(view.ground - centre[1], view.reach, view.other?.bodies.length === 0 ? 'other' : 'plain'));

  const ruler = view.ruler && {...view.ruler, from: minus(view.ruler.from, centre), to: minus(view.ruler.to, centre)};
  /** @type {Model} */
  const model = {view, figures, frame, ruler, point: minus(view.point, centre), crossings: []};
  if (view.intrusion) model.crossings = crossingsOf(figuresIn(model, view.intrusion[0]), figuresIn(model, view.intrusion[1]));
  return model;
}
