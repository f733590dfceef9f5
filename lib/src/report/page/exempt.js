// The objects that were excused or not checked, by reason.

/** @typedef {{label: string, node: string, file: string, level: number, outline: string, text?: string}} Exempt */
/** @typedef {{heading: string, reason: string, count: number, objects: Exempt[], matches: Exempt[], element: HTMLDetailsElement}} ExemptSection */

/** In one section. A search finds the rest. */
const mostExemptShown = 100;

class ExemptList {
  /** @param {(object: Exempt, reason: string) => void} onChoice */
  constructor(onChoice) {
    this.onChoice = onChoice;
    /** @type {Map<string, ExemptSection>} */
    this.sections = new Map();
    for (const [file, {exempt}] of surveys) {
      for (const {heading, reason, count, objects} of exempt) {
        const key = `${heading} ${reason}`;
        if (!this.sections.has(key)) this.sections.set(key, {heading, reason, count: 0, objects: [], matches: [], element: addElement(byId('exempt'), 'details')});
        const section = this.sections.get(key);
        section.count += count;
        for (const [label, node, level, outline] of objects) section.objects.push({label, node, file, level, outline});
      }
    }
  }

  /**
   * Returns how many match.
   * @param {string[]} words Each is `searchable`.
   * @param {SVGSVGElement} [plan] Only those on its level.
   */
  filter(words, plan) {
    let total = 0;
    for (const section of this.sections.values()) {
      const {heading, reason, objects, element} = section;
      /** @param {Exempt} object */
      const textOf = object => object.text = object.text ?? searchable(`${object.label} ${object.node} ${surveys.get(object.file).path} ${heading} ${reason}`);
      section.matches = objects.filter(object => (!plan || (object.file === plan.dataset.file && object.level === Number(plan.dataset.level))) &&
          words.every(word => textOf(object).includes(word)));
      total += section.matches.length;
      element.hidden = !section.matches.length;
      element.open = words.length > 0;
      this.fill(section, words.length || plan ? section.matches.length : section.count);
    }
    return total;
  }

  /** @param {ExemptSection} section @param {number} total */
  fill({heading, reason, count, objects, matches, element}, total) {
    element.replaceChildren();
    addElement(addElement(element, 'summary', `${total} ${heading}`), 'small', reason);
    for (const object of matches.slice(0, mostExemptShown)) {
      const button = addElement(element, 'button', object.label);
      const place = [surveys.size > 1 && surveys.get(object.file).path, object.node !== object.label && object.node].filter(Boolean).join(': ');
      if (place) addElement(button, 'small', place);
      button.onclick = () => {
        this.onChoice(object, reason);
        button.setAttribute('aria-current', 'true');
      };
    }
    if (matches.length > mostExemptShown) addElement(element, 'p', `Search to find the other ${matches.length - mostExemptShown}.`);
    if (count > objects.length) addElement(element, 'p', `${count - objects.length} are not in this page.`);
  }

  unchoose() {
    byId('exempt').querySelector('[aria-current]')?.removeAttribute('aria-current');
  }

  chooseFirst() {
    const button = byId('exempt').querySelector('button');
    button?.focus();
    button?.click();
  }
}
