// What may be shown over the pictures, and its switches.

/** @typedef {'exempt' | 'colliders' | 'start' | 'floor'} LayerName */

/**
 * Findings of these rules make little sense without these layers.
 * @type {Record<string, LayerName[]>}
 */
const layersOfRule = {'missing-collider': ['colliders'], spawn: ['colliders', 'start'], leak: ['colliders', 'start', 'floor']};

class Layers {
  /** @param {() => void} onChange */
  constructor(onChange) {
    const all = [...surveys.values()];
    /** @type {[LayerName, string, boolean][]} */
    const offers = [['exempt', 'Excused', all.some(({exempt}) => exempt.length)],
                    ['colliders', 'Colliders', all.some(({play}) => play?.colliders.some(Boolean))],
                    ['start', 'Start', all.some(({play}) => play?.starts.length)],
                    ['floor', 'Walkable floor', all.some(({play}) => play?.floor.length)]];
    /** @type {Map<LayerName, HTMLInputElement>} */
    this.switches = new Map();
    /**
     * Those that the user has set, which no longer follow the choice.
     * @type {Set<LayerName>}
     */
    this.settled = new Set();
    for (const [name, text] of offers.filter(([, , isOffered]) => isOffered)) {
      const label = addElement(byId('layers'), 'label', '', name), box = addElement(label, 'input');
      label.append(text);
      box.type = 'checkbox';
      box.autocomplete = 'off';
      box.onchange = () => {
        this.settled.add(name);
        onChange();
      };
      this.switches.set(name, box);
    }
  }

  /** @param {LayerName} name */
  shows(name) {
    return Boolean(this.switches.get(name)?.checked);
  }

  /** @param {LayerName[]} wanted */
  suggest(wanted) {
    for (const [name, box] of this.switches) {
      if (!this.settled.has(name)) box.checked = wanted.includes(name);
    }
  }

  /**
   * Draws those that are on, under a plan's marks.
   * @param {SVGSVGElement} plan
   */
  drawOn(plan) {
    const {file, level, origin, scale} = plan.dataset, survey = surveys.get(file), exempt = survey?.exempt ?? [], play = survey?.play;
    const [left, top] = numbersIn(origin), pixels = Number(scale);
    /** @type {(x: number, z: number) => string} */
    const at = (x, z) => `${left + x * pixels} ${top + z * pixels}`;
    /** @type {[LayerName, () => string | undefined][]} */
    const outlines = [
      ['floor', () => play?.floor.map(([x, z, toX, toZ]) => `M${at(x, z)} ${at(toX, z)} ${at(toX, toZ)} ${at(x, toZ)}Z`).join('')],
      ['colliders', () => play?.colliders[Number(level)]],
      ['exempt', () => exempt.flatMap(({objects}) => objects.filter(([, , own]) => own === Number(level)).map(([, , , outline]) => outline)).join('')],
      ['start', () => play?.starts.map(({feet}) => `M${at(feet[0], feet[2])}h0`).join('')]];
    for (const [name, outlineOf] of outlines) {
      const path = plan.querySelector(`.layer.${name}`) ?? plan.insertBefore(addShape(plan, 'path', {class: `layer ${name}`}), plan.querySelector('.marks'));
      if (this.shows(name) && !path.hasAttribute('d')) path.setAttribute('d', outlineOf() ?? '');
      path.toggleAttribute('hidden', !this.shows(name));
    }
  }
}
