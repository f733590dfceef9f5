// The pane that shows one level from above.

/** @implements {Pane} */
class Overview {
  /** @param {HTMLElement[]} rows @param {Layers} layers */
  constructor(rows, layers) {
    this.layers = layers;
    this.element = byId('overview');
    this.rows = rows;
    this.plans = [.../** @type {NodeListOf<SVGSVGElement>} */ (this.element.querySelectorAll('.plan'))];
    /**
     * A finding has a mark on each plan that holds one of its objects.
     * @type {Map<HTMLElement, SVGElement[]>}
     */
    this.marks = new Map(rows.map(row => [row, /** @type {SVGElement[]} */ ([])]));
    for (const mark of /** @type {NodeListOf<SVGElement>} */ (this.element.querySelectorAll('.mark'))) this.marks.get(this.rowOf(mark)).push(mark);
    /** @type {SVGSVGElement} */
    this.plan = null;
    /** @type {HTMLElement} */
    this.chosen = null;
    /** The plan's point at the middle of the pane, and how many of its units one pixel covers. */
    this.view = {x: 0, y: 0, pixel: 1};
    /**
     * What stays in view when the pane changes size; null once the user has moved it.
     * @type {number[]}
     */
    this.framed = null;
    /**
     * The marks that pass the filters, worst first, in the plan's units.
     * @type {Pin[]}
     */
    this.pins = [];
    /** Says why there is no close-up. */
    this.remark = '';
    /**
     * Round the chosen object that has no finding.
     * @type {SVGGraphicsElement}
     */
    this.outline = null;
    this.element.addEventListener('pointermove', event => this.tellPlace(event));
    menu('plan').hidden = !this.plans.length;
    menu('plan').onchange = () => this.show(this.plans[Number(menu('plan').value)]);
    new ResizeObserver(() => this.framed ? this.frame(this.framed) : this.look(this.view)).observe(this.element);
  }

  /** @param {SVGElement} mark Or a pin. */
  rowOf(mark) {
    return this.rows[Number(mark.dataset.number) - 1];
  }

  /**
   * The plan of a row's level, or else any that marks it, or else the first of its file.
   * @param {HTMLElement} row
   */
  planOf(row) {
    const own = this.plans[Number(row.dataset.level)], marked = this.marks.get(row).map(mark => mark.ownerSVGElement);
    return marked.includes(own) ? own : marked[0] ?? own ?? this.plans.find(plan => plan.dataset.file === row.dataset.file);
  }

  /** @param {HTMLElement} row */
  markOf(row) {
    return this.marks.get(row).find(mark => mark.ownerSVGElement === this.plan);
  }

  /** @param {SVGSVGElement | undefined} plan */
  show(plan) {
    if (plan !== this.plan) {
      this.plan?.setAttribute('hidden', '');
      plan?.removeAttribute('hidden');
      this.plan = plan;
      menu('plan').value = String(this.plans.indexOf(plan));
    }
    byId('scale').hidden = byId('axes').hidden = !plan;
    byId('axes').textContent = 'X → Z ↓';
    if (!plan) byId('pins').replaceChildren();
    this.refresh();
    const mark = this.chosen && this.markOf(this.chosen);
    if (plan) this.frame(numbersIn((mark || plan).dataset.box));
  }

  /** @param {HTMLElement} row Or null. @param {string} remark */
  choose(row, remark) {
    for (const mark of this.marks.get(this.chosen) ?? []) mark.classList.remove('chosen');
    for (const mark of this.marks.get(row) ?? []) mark.classList.add('chosen');
    this.chosen = row;
    this.remark = remark;
    this.outline?.remove();
    this.outline = null;
    this.show(!row ? this.plan ?? this.firstPlan() : this.markOf(row) ? this.plan : this.planOf(row));
  }

  firstPlan() {
    return this.plans.find(plan => !plan.classList.contains('unchecked'));
  }

  /** @param {Exempt} object @param {string} reason */
  showExempt({label, file, level, outline}, reason) {
    const plan = this.plans.find(({dataset}) => dataset.file === file && Number(dataset.level) === level);
    this.remark = `${label}: ${reason}${plan && outline ? '' : ' It has no place on a plan.'}`;
    this.show(plan);
    if (!plan || !outline) return;
    this.outline = /** @type {SVGGraphicsElement} */ (addShape(plan, 'path', {class: 'singled', d: outline}));
    const {x, y, width, height} = this.outline.getBBox(), around = Math.max(0.4 * width, 0.4 * height, 2 * Number(plan.dataset.scale));
    this.frame([x - around, y - around, width + 2 * around, height + 2 * around]);
  }

  /**
   * Gives the world's coordinates under the pointer.
   * @param {PointerEvent} event
   */
  tellPlace({clientX, clientY}) {
    if (!this.plan) return;
    const {x, y, width, height} = this.element.getBoundingClientRect(), {view} = this, origin = numbersIn(this.plan.dataset.origin);
    const [worldX, worldZ] = [view.x + (clientX - x - width / 2) * view.pixel, view.y + (clientY - y - height / 2) * view.pixel]
        .map((place, axis) => ((place - origin[axis]) / Number(this.plan.dataset.scale)).toFixed(2));
    byId('axes').textContent = `X → ${worldX}  Z ↓ ${worldZ}`;
  }

  /** Follows the filters and the choice. */
  refresh() {
    byId('caveat').textContent = `${this.remark} ${this.plan?.dataset.caveat ?? ''}`.trim();
    this.pins = [];
    if (!this.plan) return;
    this.layers.drawOn(this.plan);
    this.plan.classList.toggle('choosing', Boolean(this.chosen && this.markOf(this.chosen)));
    for (const row of this.rows) {
      const mark = this.markOf(row);
      mark?.classList.toggle('filtered', row.hidden);
      if (!mark || row.hidden) continue;
      const [x, y] = numbersIn(mark.dataset.point), {number, step = '18 -18'} = mark.dataset;
      this.pins.push({x, y, number, step, row, isChosen: row === this.chosen});
    }
  }

  /** @param {Overview['view']} view */
  look(view) {
    const {plan} = this, size = {x: this.element.clientWidth, y: this.element.clientHeight};
    this.view = view;
    if (!plan || !size.x) return;
    const left = view.x - size.x * view.pixel / 2, top = view.y - size.y * view.pixel / 2;
    const box = `${left} ${top} ${size.x * view.pixel} ${size.y * view.pixel}`;
    // Setting it has the whole plan laid out again, even to the same.
    if (plan.getAttribute('viewBox') !== box) plan.setAttribute('viewBox', box);
    const isZoomed = view.pixel < 1.25 * Number(plan.dataset.close);
    plan.classList.toggle('zoomed', isZoomed);
    // Labels grow with the plan only until they can be read. They shrink in steps, as each has them all set anew.
    const growth = (isZoomed ? Number(plan.dataset.close) : 1) / view.pixel;
    plan.style.setProperty('--lettering', String(1.15 ** Math.min(Math.floor(Math.log(1.15 / growth) / Math.log(1.15)), 0)));

    const [, , width, height] = numbersIn(plan.dataset.box);
    drawPins(byId('pins'), this.pins.map(pin => {
      const x = (pin.x - left) / view.pixel, y = (pin.y - top) / view.pixel;
      // What has strayed off the sheet is pinned to the pane's edge, clear of its controls.
      const hasStrayed = pin.x < 0 || pin.y < 0 || pin.x > width || pin.y > height;
      return hasStrayed ? {...pin, x: clamp(x, 0, size.x), y: clamp(y, 50, size.y - 70)} : {...pin, x, y};
    }), size);

    const metresPerPixel = view.pixel / Number(plan.dataset.scale), longest = 140 * metresPerPixel;
    const power = 10 ** Math.floor(Math.log10(longest)), metres = [5, 2, 1].map(step => step * power).find(length => length <= longest) ?? power;
    byId('scale').style.width = `${metres / metresPerPixel}px`;
    byId('scale').textContent = `${Number(metres.toPrecision(1))} m`;
  }

  /** @param {number[]} box Left, top, width and height. */
  frame(box) {
    const controlsHeight = 50, [x, y, width, height] = this.framed = box;
    const pixel = Math.max(width / Math.max(this.element.clientWidth, 1), height / Math.max(this.element.clientHeight - controlsHeight, 1));
    this.look({x: x + width / 2, y: y + height / 2, pixel});
  }

  fit() {
    if (this.plan) this.frame(numbersIn(this.plan.dataset.box));
  }

  /** @param {number} factor */
  zoom(factor, dx = 0, dy = 0) {
    const {x, y, pixel: was} = this.view, pixel = clamp(was / factor, 1e-4, 1e4);
    this.framed = null;
    this.look({x: x + dx * (was - pixel), y: y + dy * (was - pixel), pixel});
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const {x, y, pixel} = this.view;
    this.framed = null;
    this.look({x: x - dx * pixel, y: y - dy * pixel, pixel});
  }

  /** @param {number} dx @param {number} dy */
  drag(dx, dy) {
    this.pan(dx, dy);
  }
}
