// What one close-up draws, moved to the middle of its frame so that floats hold it however far out it lies.

/** @typedef {{corners: Float32Array, box: Box}} Patch Nine coordinates to a triangle, wound outward. */
/**
 * @typedef {object} Figure A body, as far as it is within reach.
 * @property {Role} role
 * @property {Patch[]} patches
 * @property {Float32Array} folds
 * @property {Box} box
 * @property {boolean} [hollow]
 * @property {boolean} [pieced]
 * @property {number} [error]
 * @property {boolean} [isGround]
 */
/**
 * @typedef {object} Model
 * @property {ViewRecord} view
 * @property {Figure[]} figures
 * @property {Box} frame
 * @property {Vec} point
 * @property {Ruler} [ruler]
 * @property {Ruler} [lengthening]
 * @property {Vec[]} hole
 * @property {Vec} [landing] Where the subject would meet the other.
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
function placedBox({min, max}, axes, at) {
  const box = {min: [...at], max: [...at]};
  for (let i = 0; i < 9; ++i) {
    const low = min[Math.floor(i / 3)] * axes[i], high = max[Math.floor(i / 3)] * axes[i];
    box.min[i % 3] += Math.min(low, high);
    box.max[i % 3] += Math.max(low, high);
  }
  return box;
}

/**
 * @param {BodyRecord} body
 * @param {Tile[]} tiles
 * @param {Vec} at
 * @param {Role} role
 * @returns {Figure}
 */
function figureOf({axes, hollow, pieced, error}, tiles, at, role) {
  const isMirrored = dot(cross(pointAt(axes, 0), pointAt(axes, 3)), pointAt(axes, 6)) < 0;
  const patches = tiles.map(tile => {
    const corners = placed(tile.corners, axes, at);
    for (let i = 0; isMirrored && i < corners.length; i += 9) corners.set([...pointAt(corners, i + 3), ...pointAt(corners, i)], i);
    return {corners, box: boxAround(corners)};
  });
  return {role, patches, hollow, pieced, error, folds: placed(knownFoldsOf(tiles), axes, at), box: boxAroundAll(patches.map(patch => patch.box))};
}

/** The ground costs no bytes, so it is drawn this many times as far out as the rest. */
const groundReach = 2;

/** @type {(y: number, reach: number, role: Role) => Figure} */
function groundFigure(y, reach, role) {
  const corners = new Float32Array([[-1, -1], [-1, 1], [1, 1], [-1, -1], [1, 1], [1, -1]].flatMap(([x, z]) => [x * groundReach * reach, y, z * groundReach * reach]));
  const box = boxAround(corners);
  return {role, patches: [{corners, box}], box, folds: new Float32Array(), isGround: true};
}

/** @type {(view: ViewRecord) => boolean} */
const isOverlap = ({rule}) => ['collision', 'graze', 'wall-overlap'].includes(rule);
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
  /** @type {Figure[]} */
  const figures = [];
  /** @type {(body: BodyRecord, role: Role) => void} */
  const add = (body, role) => {
    const at = minus(body.at, centre);
    const tiles = (records.tiles.get(body.shape) ?? []).filter(tile => boxesMeet(placedBox(tile.box, body.axes, at), reach));
    if (tiles.some(tile => role !== 'plain' || boxesMeet(placedBox(tile.box, body.axes, at), open))) figures.push(figureOf(body, tiles, at, role));
  };
  /** @type {Set<BodyRecord>} */
  const named = new Set();
  for (const role of /** @type {const} */ (['subject', 'other', 'space'])) {
    for (const id of view[role]?.bodies ?? []) {
      named.add(records.bodies.get(id));
      add(records.bodies.get(id), role);
    }
  }
  // A block that any finding names has a record of its own, besides its chunk's.
  const blocks = records.chunks.filter(({at, size}) => holds(grownBox(reach, 4 * size), minus(at, centre))).flatMap(blocksOf);
  /** @param {BodyRecord} body */
  const keyOf = ({shape, at, axes}) => [shape, ...at, axes[0]].map(figure => Math.round(figure * 500)).join();
  const namedKeys = new Set([...named].map(keyOf)), blockKeys = new Set(blocks.map(keyOf));
  for (const block of blocks) {
    if (!namedKeys.has(keyOf(block))) add(block, 'plain');
  }
  for (const [id, body] of records.bodies) {
    if (!named.has(body) && !body.collider && !records.spaces.has(id) && !(blocks.length && blockKeys.has(keyOf(body)))) add(body, 'plain');
  }
  if (view.ground !== undefined) figures.push(groundFigure(view.ground - centre[1], view.reach, view.other?.bodies.length === 0 ? 'other' : 'plain'));

  const [ruler, lengthening] = [view.ruler, view.lengthening].map(own => own && {...own, from: minus(own.from, centre), to: minus(own.to, centre)});
  const hole = (view.hole ?? []).map(corner => minus(corner, centre));
  /** @type {Model} */
  const model = {view, figures, frame, ruler, lengthening, hole, point: minus(view.point, centre), crossings: []};
  model.landing = landingOf(model);
  if (view.intrusion) model.crossings = crossingsOf(figuresIn(model, view.intrusion[0]), figuresIn(model, view.intrusion[1]));
  // Shells that only lie against each other have no line to show, so their point gets a cross.
  if (isOverlap(view) && !model.crossings.length && figures.every(figure => figure.role === 'plain' || figure.hollow)) {
    const arm = norm(view.move ?? [0.01, 0, 0]);
    model.crossings = [[arm, 0, 0], [0, arm, 0], [0, 0, arm]].flatMap(way => [...minus(model.point, way), ...plus(model.point, way)]);
  }
  return model;
}

/** @type {(corners: number[], folds: number[], role: Role) => Figure} */
function plainFigure(corners, folds, role) {
  const box = boxAround(corners);
  return {role, patches: [{corners: new Float32Array(corners), box}], box, folds: new Float32Array(folds)};
}

/**
 * An upright capsule.
 * @type {(feet: Vec, radius: number, height: number) => Figure}
 */
function playerFigure(feet, radius, height) {
  const sides = 12, cap = Math.min(radius, height / 2);
  const rings = [-90, -60, -30, 0, 0, 30, 60, 90].map((degrees, ring) => Array.from({length: sides + 1}, (_, side) => {
    const up = degrees * Math.PI / 180, round = 2 * Math.PI * side / sides, out = radius * Math.cos(up);
    return plus(feet, [out * Math.sin(round), (ring < 4 ? cap : height - cap) + cap * Math.sin(up), out * Math.cos(round)]);
  }));
  const corners = rings.slice(1).flatMap((upper, ring) => upper.slice(1).flatMap((corner, side) =>
    [rings[ring][side], rings[ring][side + 1], corner, rings[ring][side], corner, upper[side]].flat()));
  return plainFigure(corners, [], 'start');
}

/**
 * Adds what lies within reach of the layers that are on.
 * @type {(model: Model, records: SceneRecords, play: Play | undefined, layers: Layers) => void}
 */
function addLayers({view, figures, frame}, records, play, layers) {
  const centre = middleOf(view), reach = grownBox({min: [0, 0, 0], max: [0, 0, 0]}, view.reach);
  // As with the surroundings, what is wholly above the frame is lifted off.
  const open = {min: reach.min, max: [view.reach, frame.max[1] + 0.02, view.reach]};
  /** @param {Figure} figure */
  const add = figure => boxesMeet(figure.box, open) && figures.push(figure);
  for (const body of layers.shows('colliders') ? records.bodies.values() : []) {
    if (!body.collider) continue;
    const at = minus(body.at, centre), tiles = (records.tiles.get(body.shape) ?? []).filter(tile => boxesMeet(placedBox(tile.box, body.axes, at), reach));
    if (tiles.length) add(figureOf(body, tiles, at, 'colliders'));
  }
  for (const {feet, radius, height} of play && layers.shows('start') ? play.starts : []) add(playerFigure(minus(feet, centre), radius, height));
  for (const [x, z, toX, toZ, y] of play && layers.shows('floor') ? play.floor : []) {
    add(plainFigure([[x, z], [x, toZ], [toX, toZ], [x, z], [toX, toZ], [toX, z]].flatMap(([u, w]) => minus([u, y, w], centre)), [], 'floor'));
  }
}
