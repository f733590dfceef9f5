// The records that report/close_ups/ writes, and the shapes in them.

/**
 * @typedef {'subject' | 'other' | 'space' | 'plain' | 'colliders' | 'start' | 'floor'} Role
 * The last three are layers.
 */
/** @typedef {{from: Vec, to: Vec, text: string}} Ruler */
/** @typedef {{name: string, bodies: number[]}} Cast The bodies in one role, by their records. */
/**
 * One finding's close-up, in the world's coordinates.
 * @typedef {object} ViewRecord
 * @property {string} rule
 * @property {Cast} [subject]
 * @property {Cast} [other] With no bodies, it is the ground.
 * @property {Cast} [space] With no name, it is not drawn.
 * @property {[Role, Role, 'outside'?]} [intrusion] The first is wrongly within the second, or outside it.
 * @property {Vec} point
 * @property {Vec} min With `max`, what to frame.
 * @property {Vec} max
 * @property {number} reach How far from the middle of that frame there is anything to draw.
 * @property {number} [ground] Its height.
 * @property {Vec} [move]
 * @property {string} [moveText]
 * @property {Ruler} [ruler]
 * @property {Vec[]} [hole] The lower edge of one that is too short.
 * @property {Ruler} [lengthening] From that edge to where it should be.
 */
/**
 * A placed shape. Shape 0 is the cube from -1 to 1.
 * @typedef {object} BodyRecord
 * @property {number} shape
 * @property {Vec} at
 * @property {number[]} axes Three vectors: where a step along each of the shape's axes leads.
 * @property {boolean} [collider] It is not drawn in the game, but stops things.
 * @property {boolean} [hollow] What lies behind its faces is not in it.
 * @property {boolean} [pieced] It is made of pieces, and has the faces between them too.
 * @property {number} [error] It is drawn with fewer triangles, which moves its surface by about this much.
 */
/** @typedef {{cells: string, at: Vec, size: number}} ChunkRecord Blocks: a hexadecimal number with a bit for each of 4³, X first. */
/** @typedef {{of: number, tile: string}} TileRecord A patch of the shape `of`. */
/** @typedef {{id: string, corners: number[], box: Box}} Tile Nine coordinates to a triangle, in its shape's steps. */
/** @typedef {{views: Map<number, ViewRecord>, bodies: Map<number, BodyRecord>, chunks: ChunkRecord[], spaces: Set<number>, tiles: Map<number, Tile[]>}} SceneRecords */

/**
 * The reverse of `TiledMesh::encoded`.
 * @param {string} text
 */
function decodeTile(text) {
  const letters = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
  let read = 0;
  const next = () => {
    let number = 0;
    for (let weight = 1, digit = 32; digit >= 32; weight *= 32) {
      digit = letters.indexOf(text[read++]);
      number += digit % 32 * weight;
    }
    return number % 2 ? -(number + 1) / 2 : number / 2;
  };
  const vertices = [[0, 0, 0]], corners = [];
  while (read < text.length) {
    const back = next();
    if (!back) vertices.push(plus(vertices[vertices.length - 1], [next(), next(), next()]));
    const [x, y, z] = vertices[vertices.length - (back || 1)];
    corners.push(x, y, z);
  }
  return corners;
}

/** @returns {Tile} */
function cubeTile() {
  const box = {min: [-1, -1, -1], max: [1, 1, 1]}, corners = cornersOf(box);
  const faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
  return {id: 'cube', box, corners: faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].flatMap(corner => corners[corner]))};
}

/** @type {(chunk: ChunkRecord) => BodyRecord[]} */
function blocksOf({cells, at, size}) {
  const bits = BigInt(`0x${cells}`), axes = [size / 2, 0, 0, 0, size / 2, 0, 0, 0, size / 2];
  return Array.from({length: 64}, (_, bit) => bit).filter(bit => bits >> BigInt(bit) & 1n)
      .map(bit => ({shape: 0, axes, at: plus(at, times([bit % 4, bit >> 2 & 3, bit >> 4], size))}));
}

/** @type {Map<string, SceneRecords>} */
const scenesRead = new Map();

/** @param {string} scene Its number. */
function recordsOf(scene) {
  if (scenesRead.has(scene)) return scenesRead.get(scene);
  /** @type {SceneRecords} */
  const records = {views: new Map(), bodies: new Map(), chunks: [], spaces: new Set(), tiles: new Map([[0, [cubeTile()]]])};
  /** @type {Record<string, ViewRecord | BodyRecord | ChunkRecord | TileRecord>} */
  const written = JSON.parse(byId(`records-${scene}`).textContent);
  for (const [id, record] of Object.entries(written)) {
    if ('rule' in record) {
      records.views.set(Number(id), record);
      if (record.space) records.spaces.add(record.space.bodies[0]);
    } else if ('cells' in record) {
      records.chunks.push(record);
    } else if ('shape' in record) {
      records.bodies.set(Number(id), record);
    } else {
      const corners = decodeTile(record.tile);
      if (!records.tiles.has(record.of)) records.tiles.set(record.of, []);
      if (corners.length) records.tiles.get(record.of).push({id: `${scene}.${id}`, corners, box: boxAround(corners)});
    }
  }
  scenesRead.set(scene, records);
  return records;
}

/**
 * The lines along which a surface folds or ends, as pairs of points.
 *
 * Each face adds the outer product of its normal to its edges, with the sign of the way it runs along them. Faces in one
 * plane cancel, and so do the hidden faces between the pieces of a wall, which leaves no seams.
 * @param {Tile[]} tiles
 */
function foldsOf(tiles) {
  // The square of the sum that a fold of 35° leaves. An open edge leaves 1.
  const leastFold = 0.65, mostSplitTests = 3e6;
  /** @type {Vec[]} */
  const vertices = [];
  /** @type {Map<string, number>} */
  const numbers = new Map();
  /** @param {Vec} point */
  const numberOf = point => {
    const key = point.join();
    if (!numbers.has(key)) numbers.set(key, vertices.push(point) - 1);
    return numbers.get(key);
  };
  /** @type {Map<number, {from: number, to: number, sum: number[]}>} */
  const edges = new Map();
  /** @type {(from: number, to: number, product: number[]) => void} */
  const add = (from, to, product) => {
    const low = Math.min(from, to), high = Math.max(from, to), key = high * (high + 1) / 2 + low;
    let edge = edges.get(key);
    if (!edge) edges.set(key, edge = {from: low, to: high, sum: [0, 0, 0, 0, 0, 0]});
    for (let i = 0; i < 6; ++i) edge.sum[i] += from < to ? product[i] : -product[i];
  };
  const folds = () => [...edges.values()].filter(({sum}) => sum.reduce((total, part) => total + part * part, 0) > leastFold);

  for (const {corners} of tiles) {
    for (let i = 0; i < corners.length; i += 9) {
      const points = [pointAt(corners, i), pointAt(corners, i + 3), pointAt(corners, i + 6)], ids = points.map(numberOf);
      const [x, y, z] = unit(cross(minus(points[1], points[0]), minus(points[2], points[0])));
      const product = [x * x, y * y, z * z, Math.SQRT2 * x * y, Math.SQRT2 * y * z, Math.SQRT2 * z * x];
      for (let side = 0; side < 3; ++side) add(ids[side], ids[(side + 1) % 3], product);
    }
  }
  // Where one piece ends halfway along another, their edges cancel only once they are cut alike.
  const whole = folds();
  if (vertices.length > 8 && whole.length * vertices.length < mostSplitTests) {
    edges.clear();
    for (const {from, to, sum} of whole) {
      const [x, y, z] = vertices[from], run = minus(vertices[to], vertices[from]), length = norm(run), [u, v, w] = unit(run);
      const stops = [{id: from, along: 0}, {id: to, along: length}];
      vertices.forEach((point, id) => {
        const dx = point[0] - x, dy = point[1] - y, dz = point[2] - z, along = dx * u + dy * v + dz * w;
        if (along > 1 && along < length - 1 && dx * dx + dy * dy + dz * dz - along * along < 2.5) stops.push({id, along});
      });
      stops.sort((a, b) => a.along - b.along);
      for (let i = 1; i < stops.length; ++i) add(stops[i - 1].id, stops[i].id, sum);
    }
  }
  return folds().flatMap(({from, to}) => [...vertices[from], ...vertices[to]]);
}

/** @type {Map<string, number[]>} */
const foldsFound = new Map();

/** @param {Tile[]} tiles */
function knownFoldsOf(tiles) {
  const key = tiles.map(tile => tile.id).join();
  if (!foldsFound.has(key)) foldsFound.set(key, foldsOf(tiles));
  return foldsFound.get(key);
}
