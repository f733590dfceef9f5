// What is drawn flat over a close-up: the arrow, the ruler, the axes and the legend.

/** @typedef {{x: number, y: number}} Spot On the pane, in CSS pixels. */

/** @type {(camera: Camera, point: Vec) => Spot} */
function spotOf({angle, centre, pixel, port}, point) {
  const {right, up} = basisOf(angle), offset = minus(point, centre);
  return {x: port.x + port.width / 2 + dot(offset, right) / pixel, y: port.y + port.height / 2 - dot(offset, up) / pixel};
}

/** @type {(layer: Element, data: string, kind: string) => void} */
function drawLine(layer, data, kind) {
  addShape(layer, 'path', {d: data, class: 'halo'});
  addShape(layer, 'path', {d: data, class: kind});
}

/**
 * An arrow too short to see is drawn longer, from the same start, and one too long for the pane shorter. Returns its tip.
 * @type {(layer: Element, from: Spot, to: Spot, least: number, most: number) => Spot}
 */
function drawArrow(layer, from, to, least, most) {
  const seen = Math.hypot(to.x - from.x, to.y - from.y), length = clamp(seen, least, most);
  const u = (to.x - from.x) / (seen || 1), v = (to.y - from.y) / (seen || 1);
  /** @type {(along: number, aside: number) => string} */
  const at = (along, aside) => `${from.x + u * along - v * aside} ${from.y + v * along + u * aside}`;
  const neck = length - 14;
  drawLine(layer, `M${at(0, 2)} ${at(neck, 2)} ${at(neck, 8)} ${at(length, 0)} ${at(neck, -8)} ${at(neck, -2)} ${at(0, -2)}Z`, 'arrow');
  return {x: from.x + u * length, y: from.y + v * length};
}

/** @type {(layer: Element, from: Spot, to: Spot) => void} */
function drawRuler(layer, from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1, u = 7 * (to.y - from.y) / length, v = -7 * (to.x - from.x) / length;
  drawLine(layer, `M${from.x} ${from.y} ${to.x} ${to.y}` + [from, to].map(({x, y}) => `M${x - u} ${y - v} ${x + u} ${y + v}`).join(''), 'ruler');
}

/**
 * Puts a label beside the line from `from` to `to`, where it covers least of `taken`, and adds it to those. The first of them
 * is the subject.
 * @type {(layer: Element, text: string, kind: string, from: Spot, to: Spot, port: Camera['port'], taken: DOMRect[]) => void}
 */
function drawLabel(layer, text, kind, from, to, port, taken) {
  const group = addShape(layer, 'g', {class: `label ${kind}`}), back = addShape(group, 'rect', {rx: 4, height: 22});
  const width = /** @type {SVGTextElement} */ (addShape(group, 'text', {x: 7, y: 16}, text)).getComputedTextLength() + 14;
  const line = new DOMRect(Math.min(from.x, to.x) - 9, Math.min(from.y, to.y) - 9, Math.abs(to.x - from.x) + 18, Math.abs(to.y - from.y) + 18);
  const x = (from.x + to.x - width) / 2, y = (from.y + to.y) / 2 - 11;
  const places = [0, 30, 60, 100].flatMap(far => [[line.right + 3 + far, y], [line.left - 3 - width - far, y], [x, line.bottom + far], [x, line.top - 22 - far]])
      .concat(taken.slice(0, 1).flatMap(rect => [[x, rect.bottom + 2], [rect.right + 4, y], [rect.left - 4 - width, y]]))
      .map(([left, top]) => new DOMRect(clamp(left, 4, port.width - width - 4), clamp(top, 4, port.height - 26), width, 22));
  /** @type {(a: DOMRect, b: DOMRect) => number} */
  const shared = (a, b) => Math.max(Math.min(a.right, b.right) - Math.max(a.left, b.left), 0) * Math.max(Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top), 0);
  // A label would hide too much of a small subject, and be too far from its line if it kept off a large one.
  const obstacles = [line, ...taken].filter(rect => rect !== taken[0] || Math.min(rect.width, rect.height) < 220);
  const costs = places.map(place => obstacles.reduce((cost, rect) => cost + shared(place, rect) / Math.sqrt(rect.width * rect.height + 1), 0) +
      Math.hypot(place.x - x, place.y - y) / 12);
  const best = places[costs.indexOf(Math.min(...costs))];
  back.setAttribute('width', String(width));
  group.setAttribute('transform', `translate(${best.x} ${best.y})`);
  taken.push(best);
}

/** @type {(layer: Element, camera: Camera) => void} */
function drawAxes(layer, {angle, port}) {
  const {right, up} = basisOf(angle), x = 46, y = port.height - 36, group = addShape(layer, 'g', {class: 'axes'});
  addShape(group, 'circle', {cx: x, cy: y - 8, r: 42});
  ['X', 'Y', 'Z'].forEach((letter, axis) => {
    const dx = right[axis], dy = -up[axis], length = Math.hypot(dx, dy) || 1;
    addShape(group, 'path', {d: `M${x} ${y}l${27 * dx} ${27 * dy}`});
    addShape(group, 'text', {x: x + 27 * dx + 9 * dx / length, y: y + 27 * dy + 9 * dy / length + 4}, letter);
  });
}

/** @type {(camera: Camera, box: Box) => DOMRect} */
function rectOf(camera, box) {
  const {min, max} = boxAround(cornersOf(box).map(corner => spotOf(camera, corner)).flatMap(({x, y}) => [x, y, 0]));
  return new DOMRect(min[0], min[1], max[0] - min[0], max[1] - min[1]);
}

/**
 * @param {Element} layer
 * @param {Model} model
 * @param {Camera} camera
 * @param {Camera} [lens] The magnified inset.
 */
function drawSigns(layer, model, camera, lens) {
  const {ruler, lengthening, hole, view: {move, moveText}} = model, {port} = camera;
  clearLayer(layer, port.width, port.height);
  const pane = layer.getBoundingClientRect(), controls = [...document.querySelectorAll('#legend span, nav')].map(each => each.getBoundingClientRect());
  const taken = [rectOf(camera, commonBox(boxOfRole(model, mainRoleOf(model.view)), model.frame)), new DOMRect(4, port.height - 86, 84, 84),
                 ...controls.map(({x, y, width, height}) => new DOMRect(x - pane.x, y - pane.y, width, height))];
  // A move that is magnified starts where it is magnified.
  const start = lens && move && norm(move) < lens.port.width * lens.pixel / 2 ? lens.centre : model.point;
  if (lens) {
    const {x, y, width, height} = lens.port, seen = spotOf(camera, lens.centre), radius = Math.max(width * lens.pixel / camera.pixel / 2, 9);
    const away = Math.hypot(x - seen.x, y - seen.y);
    addShape(layer, 'circle', {cx: seen.x, cy: seen.y, r: radius, class: 'lens'});
    addShape(layer, 'path', {d: `M${x} ${y} ${seen.x + (x - seen.x) * radius / away} ${seen.y + (y - seen.y) * radius / away}`, class: 'lens'});
    const inset = addShape(layer, 'svg', {x, y, width, height, viewBox: `${x} ${y} ${width} ${height}`});
    if (ruler) drawRuler(inset, spotOf(lens, ruler.from), spotOf(lens, ruler.to));
    if (move) drawArrow(inset, spotOf(lens, start), spotOf(lens, plus(start, move)), 18, Infinity);
    addShape(layer, 'rect', {x, y, width, height, class: 'lens'});
    addShape(layer, 'text', {x: x + 6, y: y + 16, class: 'power'}, `× ${Math.round(camera.pixel / lens.pixel)}`);
    taken.push(new DOMRect(x, y, width, height));
  }
  /** @type {[string, string, Spot, Spot][]} */
  const labels = [];
  if (ruler) {
    const from = spotOf(camera, ruler.from), to = spotOf(camera, ruler.to);
    if (norm(minus(ruler.to, ruler.from))) drawRuler(layer, from, to);
    labels.push([ruler.text, 'of-ruler', from, to]);
  }
  if (hole.length) drawLine(layer, `M${hole.map(corner => spotOf(camera, corner)).map(({x, y}) => `${x} ${y}`).join(' ')}Z`, 'hole');
  if (lengthening) {
    const from = spotOf(camera, lengthening.from);
    labels.unshift([lengthening.text, 'of-move', from, drawArrow(layer, from, spotOf(camera, lengthening.to), 20, Infinity)]);
  }
  if (model.landing) {
    const spot = spotOf(camera, model.landing);
    drawLine(layer, `M${spot.x - 8} ${spot.y}a8 4 0 1 0 16 0a8 4 0 1 0 -16 0`, 'ruler');
    labels.push([`lands on ${model.view.other.name}`, 'of-ruler', spot, spot]);
  }
  // What is in the way of a stair is the fault, and no label may lie over it.
  if (model.view.rule === 'headroom' && model.crossings.length) taken.push(rectOf(camera, boxAround(model.crossings)));
  if (move) {
    const from = spotOf(camera, start), most = norm(move) < spanOf(model.frame) ? Infinity : Math.min(port.width, port.height) / 3;
    labels.unshift([moveText.replace('-', '−'), 'of-move', from, drawArrow(layer, from, spotOf(camera, plus(start, move)), 40, most)]);
  }
  for (const [, , from, to] of labels) taken.push(new DOMRect((from.x + to.x) / 2 - 15, (from.y + to.y) / 2 - 15, 30, 30));
  for (const [text, kind, from, to] of labels) drawLabel(layer, text, kind, from, to, port, taken);
  drawAxes(layer, camera);
}

/** @type {(legend: HTMLElement, model: Model, isCut: boolean) => void} */
function writeLegend(legend, {view, figures}, isCut) {
  const error = figures.reduce((most, figure) => Math.max(most, figure.error ?? 0), 0);
  const [, outer, outside] = view.intrusion ?? [];
  const fault = outer && (outside ? 'Past its edge' : outer === 'space' ? 'In the way' : isOverlap(view) ? 'Overlap' : 'Buried');
  const entries = [['subject', view.subject?.name], ['other', view.other && view.other.name + (view.rule === 'duplicate' ? ', in the same place' : '')],
                   ['space', view.space?.name], ['fault', fault],
                   ['goal', view.move && 'After the move'], ['hole', view.hole && 'The edge of the hole'],
                   ...[['colliders', 'Colliders'], ['start', 'The player’s start'], ['floor', 'Walkable floor']].filter(([role]) => figures.some(figure => figure.role === role)),
                   ['cut', isCut && 'Some shapes are left out, to keep the page small'],
                   ['cut', error && `A dense mesh is simplified, by about ${Math.ceil(1000 * error)} mm`]];
  legend.replaceChildren(...entries.filter(([, text]) => text).map(([className, textContent]) =>
    Object.assign(document.createElement('span'), {className, textContent})));
}
