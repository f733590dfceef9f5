// The layers of a close-up, from the surroundings to the fault.

/** @typedef {Record<'paper' | 'plain' | 'line' | 'edge' | 'seam' | 'subject' | 'other' | 'space' | 'fault' | 'goal' | 'colliders' | 'start' | 'floor', number[]>} Palette */

/**
 * The colours that the style sheet has for the present scheme.
 * @returns {Palette}
 */
function readPalette() {
  const style = getComputedStyle(document.documentElement);
  /** @param {string} name */
  const read = name => style.getPropertyValue(`--${name}`).match(/\w\w/g).map(pair => parseInt(pair, 16) / 255);
  return {paper: read('paper'), plain: read('plain'), line: read('line'), edge: read('other-edge'), seam: read('subject-edge'),
          subject: read('subject'), other: read('other'), space: read('space'), fault: read('fault'), goal: read('goal'),
          colliders: read('colliders'), start: read('start'), floor: read('floor')};
}

/** @type {(model: Model, figure: Figure) => boolean} */
const surrounds = ({frame}, {box}) => [0, 2].every(i => box.min[i] < frame.min[i] && box.max[i] > frame.max[i]) && box.min[1] < frame.min[1] + 0.02;

/**
 * The figures that would hide `points`. The other object may hide a few, as it has a part of the subject in it.
 * The subject is itself in the way if it is a room's walls, or a shell with the fault behind it.
 * @type {(model: Model, points: Vec[], toward: Vec) => Set<Figure>}
 */
function figuresInTheWay(model, points, toward) {
  const isRoom = model.view.rule === 'sealed-room', withOther = [...points, ...someOf(cornersOfRole(model, 'other'), 6).map(corner => between(corner, model.point, 0.2))];
  // A wall has its opening in it, and a room its furniture.
  const plain = figuresIn(model, 'plain').filter(figure => !(isRoom && holds(model.frame, middleOf(figure.box))) &&
      shareHidden(model, figure, withOther, toward) > (holds(figure.box, model.point) ? 0.2 : 0.07));
  const others = figuresIn(model, 'other').filter(figure =>
    shareHidden(model, figure, points, toward) > (model.crossings.length && surrounds(model, figure) ? 0.6 : 0.3));
  const fault = [model.point, ...someOf(framedPoints(model, model.crossings), 6)].map(point => plus(point, times(toward, 0.05)));
  const shells = figuresIn(model, 'subject').filter(figure => isRoom ||
      (figure.hollow && model.view.intrusion && shareHidden(model, figure, fault, toward) > 0.8));
  return new Set([...shells, ...plain, ...others]);
}

/** @type {(model: Model, figure: Figure) => boolean} */
const isVast = ({frame}, {box}) => minus(box.max, box.min).filter(size => size > 3 * spanOf(frame)).length > 1;

/** @typedef {{figures: Figure[], brush: Brush, line: Brush}} Layer */

/**
 * The surroundings and the other object: what is drawn solid, and what is only faint as it is in the way.
 * @type {(model: Model, inTheWay: Set<Figure>, palette: Palette) => {solid: Layer[], faint: Layer[]}}
 */
function layersOf(model, inTheWay, palette) {
  const {view} = model, isSwallowed = view.intrusion && !model.crossings.length;
  /** @type {Layer[]} */
  const solid = [];
  /** @type {Layer[]} */
  const faint = [];
  for (const role of /** @type {const} */ (['plain', 'other'])) {
    const isOther = role === 'other', isCopy = isOther && view.rule === 'duplicate', figures = figuresIn(model, role);
    const hiding = figures.filter(figure => inTheWay.has(figure) && !isCopy), clear = figures.filter(figure => !hiding.includes(figure));
    const brush = {colour: palette[role], lift: isCopy ? 0.6 : isOther ? -0.15 : -0.3, striped: isCopy};
    const line = {colour: isOther ? palette.edge : palette.line};
    const wide = clear.filter(figure => !figure.isGround && isVast(model, figure));
    solid.push({figures: clear.filter(figure => figure.isGround), line,
                brush: {colour: isOther ? brush.colour : between(brush.colour, palette.paper, 0.5), lift: -1, ruled: true, reach: groundReach}});
    solid.push({figures: wide, brush: {...brush, ruled: isOther}, line});
    solid.push({figures: clear.filter(figure => !figure.isGround && !wide.includes(figure)), brush, line});
    // Terrain, or a room in one piece, loses only its near half.
    const halved = hiding.filter(figure => !figure.isGround && surrounds(model, figure) && !(isOther && isSwallowed));
    const veil = {colour: brush.colour, alpha: isOther ? 0.25 : 0.07, seeThrough: true};
    const thread = {...line, alpha: isOther ? 0.8 : 0.3};
    solid.push({figures: halved, brush: {...brush, half: 'far', ruled: isOther}, line: {...line, half: 'far'}});
    faint.push({figures: halved, brush: {...veil, half: 'near', ruled: isOther}, line: {...thread, half: 'near'}});
    faint.push({figures: hiding.filter(figure => !figure.isGround && !halved.includes(figure)), brush: {...veil, ruled: isOther && hiding.some(figure => isVast(model, figure))}, line: thread});
    faint.push({figures: hiding.filter(figure => figure.isGround), brush: {...veil, ruled: true, reach: groundReach}, line: thread});
  }
  return {solid, faint};
}

/** @type {(painter: Painter, model: Model, inTheWay: Set<Figure>, palette: Palette) => void} */
function paintSolids(painter, model, inTheWay, palette) {
  const {solid, faint} = layersOf(model, inTheWay, palette);
  painter.fill(figuresIn(model, 'subject').filter(figure => !inTheWay.has(figure)), {colour: palette.subject});
  for (const {figures, brush} of solid) painter.fill(figures, {...brush, zone: 'core'});
  /** @param {Figure} figure */
  const reachesOut = ({box}) => cornersOf(box).some(corner => norm(corner) > coreShare * model.view.reach);
  for (const alpha of [0, 1]) {
    for (const {figures, brush} of solid) painter.fill(figures.filter(reachesOut), {...brush, alpha, zone: 'rim'});
  }
  for (const {figures, line} of solid) painter.outline(figures, line);
  for (const {figures, brush, line} of faint) {
    painter.fill(figures, brush);
    painter.outline(figures, line);
  }
}

/** @type {(painter: Painter, model: Model, palette: Palette, isSideOn: boolean) => void} */
function paintIntrusion(painter, model, {fault}, isSideOn) {
  const [innerRole, outerRole, outside] = model.view.intrusion, inner = figuresIn(model, innerRole), outer = figuresIn(model, outerRole);
  if (outside) return painter.fillWithin(inner, outer, {colour: fault, alpha: 0.85}, outside);
  const innerBox = boxOfRole(model, innerRole), isTerrain = outer.some(figure => isVast(model, figure));
  // A solid may lack its bottom, and then seems to go on downward. What is under terrain is in it, however deep.
  const within = grownBox(isTerrain ? innerBox : commonBox(innerBox, boxOfRole(model, outerRole)), 0.002);
  /** @param {Figure[]} figures */
  const solid = figures => figures.filter(figure => !figure.hollow);
  // One that is wholly within the other is striped, so that its own colour still shows.
  const striped = !model.crossings.length || model.view.rule === 'buried';
  if (!model.crossings.length && !isOverlap(model.view) && outerRole === 'other') {
    painter.forgetDepth();
    return painter.glaze(inner, {colour: fault, alpha: 0.85, striped});
  }
  // Through the subject, a thin overlap shows more faintly than a thick one. On terrain it would blur the waterline.
  const thickness = isTerrain ? 0 : norm(model.view.move ?? [0, 0, 0]) / spanOf(model.frame);
  painter.fillWithin(outer, solid(inner), {colour: fault, alpha: striped || isSideOn ? 0.8 : clamp(2.5 * thickness, 0.15, 0.5), within, striped}, 'hidden');
  painter.fillWithin(inner, solid(outer), {colour: fault, alpha: 0.85, within, striped}, 'nearest');
  painter.stroke([model.crossings], {colour: fault, width: 2.5, lift: 2});
  painter.forgetDepth();
  painter.stroke([model.crossings], {colour: fault, alpha: 0.6, width: solid(inner).length ? 1 : 3});
}

/** @type {(painter: Painter, model: Model, inTheWay: Set<Figure>, palette: Palette, camera: Camera) => void} */
function paintPicture(painter, model, inTheWay, palette, {isSideOn, pixel}) {
  const {rule, intrusion} = model.view, subject = figuresIn(model, 'subject'), space = model.view.space?.name ? figuresIn(model, 'space') : [];
  // A move of a pixel or two would only smudge the subject's own lines, and one out of the frame has nothing to show.
  const length = norm(model.view.move ?? [0, 0, 0]), move = length > 3 * pixel && length < spanOf(model.frame) ? model.view.move : undefined;
  paintSolids(painter, model, inTheWay, palette);
  painter.glaze(figuresIn(model, 'floor'), {colour: palette.floor, alpha: 0.45, lift: 1});
  painter.fill(figuresIn(model, 'start'), {colour: palette.start});
  painter.fill(figuresIn(model, 'colliders'), {colour: palette.colliders, alpha: 0.06, lift: 0.5, seeThrough: true});
  painter.outline(figuresIn(model, 'colliders'), {colour: palette.colliders, width: 1.6});
  painter.outline(space, {colour: palette.space, width: 1.6});
  painter.glaze(space, {colour: palette.space, alpha: rule === 'door-drop' ? 0.5 : 0.2, lift: 0.5});

  // The subject, and where it should be, show through whatever is before them.
  painter.forgetDepth();
  if (move) {
    painter.fill(subject, {colour: palette.goal, alpha: 0, lift: 3 * model.view.reach / pixel});
    painter.glaze(subject, {colour: palette.goal, shift: move, alpha: 0.22});
    painter.forgetDepth();
  }
  painter.glaze(subject, {colour: palette.subject, alpha: rule === 'duplicate' || inTheWay.has(subject[0]) ? 0.25 : 0.5});
  painter.outline(subject, {colour: palette.seam});
  if (move) {
    painter.fill(subject, {colour: palette.goal, shift: move, alpha: 0});
    painter.outline(subject, {colour: palette.goal, shift: move, width: subject.reduce((lines, figure) => lines + figure.folds.length / 6, 0) < 200 ? 1.5 : 1});
  }
  // These faces are the subject's own, which would hide them.
  if (rule === 'z-fighting') painter.glaze(space, {colour: palette.space, alpha: 0.55, lift: 2, striped: true});
  if (intrusion) paintIntrusion(painter, model, palette, isSideOn);
}
