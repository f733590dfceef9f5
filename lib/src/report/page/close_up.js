// The pane that shows the chosen finding in 3D.

/** @implements {Pane} */
class CloseUp {
  /** @param {Layers} layers @param {() => void} onLoss Called if the browser takes WebGL away. */
  constructor(layers, onLoss) {
    this.layers = layers;
    this.element = byId('close-up');
    this.canvas = this.element.querySelector('canvas');
    /**
     * Undefined until it is first needed.
     * @type {Painter | null | undefined}
     */
    this.painter = undefined;
    /** @type {HTMLElement} */
    this.row = null;
    /** @type {{model: Model, points: Vec[], opening: Angle, detail: Vec}} */
    this.loaded = null;
    /** The user's turn from the opening angle, the shift of the middle, and the zoom. */
    this.moved = {yaw: 0, pitch: 0, shift: [0, 0, 0], zoom: 1};
    /** @type {Camera} */
    this.camera = null;
    this.isDue = false;
    this.canvas.addEventListener('webglcontextlost', () => {
      this.painter = null;
      onLoss();
    });
    new ResizeObserver(() => this.redraw()).observe(this.element);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.redraw());
  }

  isPossible() {
    if (this.painter === undefined) this.painter = Painter.on(this.canvas);
    return Boolean(this.painter);
  }

  /** @param {HTMLElement} row It has a view. */
  show(row) {
    this.row = row;
    this.loaded = null;
    this.fit();
  }

  /** Follows the layers, and keeps the angle. */
  reload() {
    this.loaded = null;
    this.redraw();
  }

  fit() {
    this.moved = {yaw: 0, pitch: 0, shift: [0, 0, 0], zoom: 1};
    this.redraw();
  }

  /** @param {number} dx @param {number} dy */
  drag(dx, dy) {
    const opening = this.loaded?.opening.pitch ?? 0;
    this.moved.yaw -= dx / 150;
    this.moved.pitch = clamp(this.moved.pitch + dy / 150, -1.5 - opening, 1.55 - opening);
    this.redraw();
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    if (!this.loaded) return;
    const {right, up} = basisOf(this.camera.angle);
    this.moved.shift = plus(this.moved.shift, times(plus(times(right, -dx), times(up, dy)), this.camera.pixel));
    this.redraw();
  }

  /** @param {number} factor */
  zoom(factor, dx = 0, dy = 0) {
    if (!this.loaded) return;
    const taken = clamp(this.moved.zoom * factor, 0.2, 2000) / this.moved.zoom;
    this.pan(dx / taken - dx, dy / taken - dy);
    this.moved.zoom *= taken;
    this.camera.pixel /= taken;
  }

  /** Once a frame at most, so that a held key does not build every close-up that it passes. */
  redraw() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      if (this.painter && this.row && this.element.clientWidth && this.element.clientHeight) this.draw();
    });
  }

  load() {
    const records = recordsOf(this.row.dataset.file), model = modelOf(records, records.views.get(Number(this.row.dataset.view)));
    addLayers(model, records, surveys.get(this.row.dataset.file)?.play, this.layers);
    const points = sightPointsOf(model), opening = openingAngle(model, points);
    this.loaded = {model, points, opening, detail: detailOf(model, basisOf(opening).toward)};
    this.painter.load(model);
    writeLegend(byId('legend'), model, Boolean(this.row.dataset.cut));
    this.canvas.setAttribute('aria-label', this.row.querySelector('span').textContent);
  }

  /**
   * A magnified inset, if the fault or its subject would be only a few pixels.
   * @param {Camera} camera
   * @returns {Camera | undefined}
   */
  lensOn({angle, pixel, port}) {
    const {model, detail} = this.loaded, {move, intrusion} = model.view;
    const side = Math.round(clamp(Math.min(port.width * 0.3, port.height * 0.42), 90, 260));
    const place = {x: port.width - side - 10, y: port.height - side - 10, width: side, height: side};
    const subject = boxOfRole(model, 'subject'), fault = move ? norm(move) : model.ruler ? norm(minus(model.ruler.to, model.ruler.from)) : 0;
    if (model.view.subject && spanOf(subject) < 36 * pixel) return {angle, port: place, centre: middleOf(subject), pixel: 1.5 * spanOf(subject) / side};
    if (!(fault > 0 && fault < 10 * pixel)) return undefined;
    const lens = {angle, port: place, centre: detail, pixel: Math.min(Math.max(fault, 0.003) * 8 / side, pixel / 3)};
    // Shells have no overlap to colour, and are seen to cross once all else is cut away.
    if (intrusion && figuresIn(model, 'subject')[0]?.hollow) return {...lens, within: grownBox({min: detail, max: detail}, 0.4 * side * lens.pixel)};
    return move && intrusion ? {...lens, angle: angleAcross(angle, move), isSideOn: true} : lens;
  }

  /**
   * The view that a close-up opens with, which leaves `spare` pixels at the right.
   * @param {number} spare
   * @returns {Camera}
   */
  openingCamera(spare) {
    const {model, opening: angle} = this.loaded, port = {x: 0, y: 0, width: this.element.clientWidth, height: this.element.clientHeight};
    const framed = rectOf({angle, centre: [0, 0, 0], pixel: 1, port}, model.frame);
    // A small thing, or a leak, gets more of its surroundings, to tell where it is.
    const margin = model.view.rule === 'leak' ? 2.1 : clamp(2.3 - spanOf(model.frame) / 3, 1.25, 2.1);
    const pixel = margin * Math.max(framed.width / (port.width - spare), framed.height / (port.height - 30), 1e-5);
    return {angle, pixel, port, centre: [0, 0, 0]};
  }

  draw() {
    if (!this.loaded) this.load();
    const {model, points} = this.loaded, {yaw, pitch, shift, zoom} = this.moved;
    const spare = 0.8 * (this.lensOn(this.openingCamera(0))?.port.width ?? 0), opening = this.openingCamera(spare), {port} = opening;
    const angle = {yaw: opening.angle.yaw + yaw, pitch: opening.angle.pitch + pitch};
    this.camera = {angle, port, pixel: opening.pixel / zoom, centre: plus(shift, times(basisOf(angle).right, spare / 2 * opening.pixel))};

    const density = Math.min(devicePixelRatio, 2), width = Math.round(port.width * density), height = Math.round(port.height * density);
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, {width, height});
    const lens = this.lensOn(this.camera), palette = readPalette(), inTheWay = figuresInTheWay(model, points, basisOf(this.camera.angle).toward);
    for (const camera of lens ? [this.camera, lens] : [this.camera]) {
      this.painter.begin(model, camera, palette.paper, density);
      paintPicture(this.painter, model, camera.within ? new Set() : inTheWay, palette, camera);
    }
    drawSigns(byId('signs'), model, this.camera, lens);
  }
}
