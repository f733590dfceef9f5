// The dots and numbers on a plan. They lie over all its tints, and keep their size however far it is zoomed.

/** @typedef {Spot & {number: string, step: string, row: HTMLElement, isChosen: boolean}} Pin */

const mostBadges = 60, badgeRadius = 11;

/**
 * The first free place for a pin's number: its own step from the pin, or one on the rings round it.
 * @type {(pin: Pin, taken: Spot[], size: Spot) => Spot | undefined}
 */
function placeOfBadge(pin, taken, size) {
  const steps = [numbersIn(pin.step), ...[26, 42, 60, 80].flatMap(reach => [7, 5, 1, 3, 6, 0, 4, 2].map(turn =>
    [reach * Math.cos(turn * Math.PI / 4), reach * Math.sin(turn * Math.PI / 4)]))];
  // The controls take the top of the pane, and the scale and the caveat its bottom.
  return steps.map(([dx, dy]) => ({x: pin.x + dx, y: pin.y + dy})).find(({x, y}) =>
    x > badgeRadius && x < size.x - badgeRadius && y > 58 && y < size.y - badgeRadius &&
    taken.every(other => Math.hypot(other.x - x, other.y - y) > 2 * badgeRadius + 3));
}

/**
 * Beside its badge, on the side away from the fault if there is room.
 * @type {(layer: Element, pin: Pin, badge: Spot, size: Spot) => void}
 */
function nameSubject(layer, pin, badge, size) {
  const name = /** @type {SVGTextElement} */ (addShape(layer, 'text', {class: 'subject', y: badge.y}, pin.row.dataset.subject));
  const width = name.getComputedTextLength(), right = badge.x + badgeRadius + 5, left = badge.x - badgeRadius - 5 - width;
  name.setAttribute('x', String(left > 0 && (badge.x < pin.x || right + width > size.x) ? left : right));
}

/** @type {(layer: Element, pins: Pin[], size: Spot) => void} */
function drawPins(layer, pins, size) {
  clearLayer(layer, size.x, size.y);
  const inSight = pins.filter(({x, y}) => x >= 0 && y >= 0 && x <= size.x && y <= size.y);
  for (const severity of ['info', 'warning', 'error']) {
    const dots = new Set(inSight.filter(pin => pin.row.className === severity).map(({x, y}) => `M${Math.round(x)} ${Math.round(y)}h0`));
    addShape(layer, 'path', {class: `dots ${severity}`, d: [...dots].join('')});
  }
  const faults = inSight.filter(pin => pin.row.className !== 'info');
  const numbered = new Set([...inSight.filter(pin => pin.isChosen), ...(faults.length ? faults : inSight).slice(0, mostBadges)]);
  const leaders = addShape(layer, 'g', {});
  /** @type {Spot[]} */
  const taken = [];
  for (const pin of numbered) {
    const place = placeOfBadge(pin, taken, size);
    if (!place) continue;
    taken.push(place);
    addShape(leaders, 'path', {class: `leader ${pin.row.className}`, d: `M${pin.x} ${pin.y} ${place.x} ${place.y}`});
    const group = addShape(layer, 'g', {class: `pin ${pin.row.className}${pin.isChosen ? ' chosen' : ''}`, 'data-number': pin.number});
    addShape(group, 'title', {}, pin.row.querySelector('span').textContent);
    addShape(group, 'circle', {class: 'badge', cx: place.x, cy: place.y, r: badgeRadius});
    addShape(group, 'text', {x: place.x, y: place.y, 'font-size': [12, 12, 10, 8][pin.number.length - 1] ?? 7}, pin.number);
    addShape(group, 'circle', {class: 'reach', cx: place.x, cy: place.y, r: 2 * badgeRadius});
    if (pin.isChosen && pin.row.dataset.subject) nameSubject(layer, pin, place, size);
  }
}
