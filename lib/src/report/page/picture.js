// The layers of a close-up, from the surroundings to the fault.

/** @typedef {Record<'paper' | 'plain' | 'line' | 'subject' | 'other' | 'space' | 'fault' | 'goal', number[]>} Palette */

/**
 * The colours that the style sheet has for the present scheme.
 * @returns {Palette}
 */
function readPalette() {
  const style = getComputedStyle(document.documentElement);
  /** @param {string} name */
  const read = name => style.getPropertyValue(`--${name}`).match(/\w\w/g).map(pair => parseInt(pair, 16) / 255);
  return {paper: read('paper'), plain: read('plain'), line: read('line'), subject: read('subject'), other: read('other'),
          space: read('space'), fault: read('fault'), goal: read('goal')};
}

/**
 * The figures that would hide `points`. The other object may hide a few, as it has a part of the subject in it.
 * @type {(model: Model, points: Vec[], toward: Vec) => Set<Figure>}
 */
function figuresInTheWay(model, points, toward) {
  const allowed = {plain: 0, other: 0.3, subject: 1, space: 1};
  return new Set(model.figures.filter(figure => allowed[figure.role] < 1 && shareHidden(model, figure, points, toward) > allowed[figure.role]));
}

/** @type {(painter: Painter, model: Model, inTheWay: Set<Figure>, palette: Palette) => void} */
function paintSolids(painter, model, inTheWay, palette) {
  const isCopy = model.view.rule === 'duplicate';
  /**
   * Terrain, or a room in one piece, loses only its near half.
   * @param {Figure} figure
   */
  const surrounds = ({box}) => [0, 2].every(i => box.min[i] < model.frame.min[i] && box.max[i] > model.frame.max[i]) &&
      box.min[1] < model.frame.min[1] + 0.02;
  const roles = /** @type {const} */ (['plain', 'other']).map(role => {
    const figures = figuresIn(model, role), hiding = isCopy && role === 'other' ? [] : figures.filter(figure => inTheWay.has(figure));
    const line = role === 'plain' ? palette.line : times(palette.other, 0.55);
    return {role, line, clear: figures.filter(figure => !hiding.includes(figure)), halved: hiding.filter(surrounds), faint: hiding.filter(figure => !surrounds(figure))};
  });
  for (const {role, line, clear, halved} of roles) {
    const colour = palette[role], lift = role === 'plain' ? -0.3 : isCopy ? 0.6 : -0.15;
    /** @param {Figure} figure */
    const isWide = figure => role === 'other' && spanOf(figure.box) > 2 * model.view.reach;
    painter.fill(clear.filter(figure => figure.isGround), {colour: role === 'plain' ? between(colour, palette.paper, 0.5) : colour, lift: -1, ruled: true});
    painter.fill(clear.filter(figure => !figure.isGround && isWide(figure)), {colour, lift, ruled: true});
    painter.fill(clear.filter(figure => !figure.isGround && !isWide(figure)), {colour, lift, striped: isCopy && role === 'other'});
    painter.fill(halved, {colour, lift, half: 'far', ruled: role === 'other'});
    if (role === 'other' && model.view.rule !== 'sealed-room') painter.fill(figuresIn(model, 'subject'), {colour: palette.subject});
    if (role === 'plain') continue;
    for (const each of roles) {
      painter.outline(each.clear, {colour: each.role === role ? line : each.line});
      painter.outline(each.halved, {colour: each.line, half: 'far'});
    }
  }
  for (const {role, line, halved, faint} of roles) {
    const alpha = role === 'plain' ? 0.07 : 0.2, lineAlpha = role === 'plain' ? 0.35 : 0.9;
    for (const [figures, half] of /** @type {const} */ ([[faint, undefined], [halved, 'near']])) {
      painter.fill(figures, {colour: palette[role], alpha, half, seeThrough: true, ruled: role === 'other' && Boolean(half)});
      painter.outline(figures, {colour: role === 'plain' ? line : palette.other, alpha: lineAlpha, half});
    }
  }
}

/** @type {(painter: Painter, model: Model, palette: Palette) => void} */
function paintIntrusion(painter, model, {fault}) {
  const [inner, outer] = model.view.intrusion.map(role => figuresIn(model, role));
  const [innerBox, outerBox] = model.view.intrusion.map(role => boxOfRole(model, role));
  const within = grownBox(commonBox(innerBox, outerBox), 0.002);
  // What is under terrain is in it, however deep.
  within.min[1] = outer.some(figure => figure.isGround || spanOf(figure.box) > 2 * model.view.reach) ? innerBox.min[1] - 0.002 : within.min[1];
  /** @param {Figure[]} figures */
  const solid = figures => figures.filter(figure => !figure.hollow);
  painter.fillWithin(outer, solid(inner), {colour: fault, alpha: model.crossings.length ? 0.2 : 0.6, within});
  painter.fillWithin(inner, solid(outer), {colour: fault, alpha: 0.8, within});
  painter.stroke([model.crossings], {colour: fault, alpha: 0.5});
  painter.fill(inner, {colour: fault, alpha: 0});
  painter.stroke([model.crossings], {colour: fault, width: 2.5, lift: 2});
}

/** @type {(painter: Painter, model: Model, inTheWay: Set<Figure>, palette: Palette) => void} */
function paintPicture(painter, model, inTheWay, palette) {
  const {move, rule, intrusion} = model.view, subject = figuresIn(model, 'subject'), space = figuresIn(model, 'space');
  paintSolids(painter, model, inTheWay, palette);
  painter.outline(space, {colour: palette.space, width: 1.6});
  painter.glaze(space, {colour: palette.space, alpha: rule === 'door-drop' ? 0.6 : 0.2, lift: 0.5});

  // The subject shows through whatever is before it.
  painter.forgetDepth();
  painter.glaze(subject, {colour: palette.subject, alpha: rule === 'duplicate' ? 0.15 : 0.4});
  painter.outline(subject, {colour: times(palette.subject, 0.45)});
  if (move) {
    painter.outline(subject, {colour: palette.goal, shift: move, width: 1.6});
    painter.glaze(subject, {colour: palette.goal, shift: move, alpha: 0.22, lift: -1});
  }
  if (intrusion) paintIntrusion(painter, model, palette);
}
