// The list of findings, and its filters.

/**
 * Without case, accents or the difference between a minus and a hyphen.
 * @param {string} text
 */
const searchable = text => text.normalize('NFKD').replace(/\p{M}/gu, '').replace(/−/g, '-').toLowerCase();

/**
 * A shorter word would match some fingerprint by chance.
 * @type {(word: string, row: HTMLElement) => boolean}
 */
const startsFingerprint = (word, row) => word.length >= 6 && row.id.startsWith(word.replace('#', ''));

class FindingList {
  constructor() {
    /** @type {HTMLElement[]} */
    this.rows = [...byId('rows').querySelectorAll('li')];
    /**
     * Those that pass the filters.
     * @type {HTMLElement[]}
     */
    this.shown = this.rows;
    /** @type {HTMLElement} */
    this.chosen = null;
    /**
     * What each row can be found by; read at the first search.
     * @type {string[]}
     */
    this.texts = null;
    this.remedy = document.createElement('em');
    /** @type {HTMLElement} */
    this.facts = null;
    /**
     * The one button that Tab stops at.
     * @type {HTMLElement}
     */
    this.stop = null;
  }

  /** @param {HTMLElement} row Or null. */
  choose(row) {
    this.chosen?.removeAttribute('aria-current');
    this.chosen = row;
    this.remedy.remove();
    this.facts?.remove();
    this.placeStop();
    if (!row) return;
    row.setAttribute('aria-current', 'true');
    this.remedy.textContent = adviceOn(row);
    this.stop.append(this.remedy);
    this.facts = row.appendChild(listOfFacts(row.dataset));
    this.reveal();
  }

  /** Puts the chosen row in sight, with the focus. */
  reveal() {
    if (!this.chosen) return;
    this.stop.focus({preventScroll: true});
    this.chosen.scrollIntoView({block: 'nearest'});
  }

  placeStop() {
    this.stop?.setAttribute('tabindex', '-1');
    this.stop = (this.chosen ?? this.shown[0])?.querySelector('button');
    this.stop?.setAttribute('tabindex', '0');
  }

  /**
   * The shown row that is `by` after the chosen one, or the nearest to that.
   * @param {number} by
   */
  neighbour(by) {
    return this.shown[clamp(this.shown.indexOf(this.chosen) + by, 0, this.shown.length - 1)];
  }

  /** @param {string[]} words Each is `searchable`. */
  filter(words) {
    const [severity, rule, level] = ['severity', 'rule', 'level'].map(id => menu(id).value);
    if (words.length && !this.texts) {
      const levels = new Map([...menu('level').options].map(({value, text}) => [value, value === 'none' ? '' : text.replace(/ \([^(]*\)$/, '')]));
      this.texts = this.rows.map(row => {
        const said = [...row.querySelectorAll('strong, span, small')].map(part => part.textContent), {level: own, node, with: companions, nodes} = row.dataset;
        return searchable([...said, levels.get(own), node, companions, nodes].join(' '));
      });
    }
    /** @type {Map<HTMLElement, number>} */
    const counts = new Map();
    this.shown = this.rows.filter((row, i) => {
      const passes = (!severity || row.className === severity) && (!rule || row.dataset.rule === rule) &&
          (!level || row.dataset.level === level) && words.every(word => this.texts[i].includes(word) || startsFingerprint(word, row));
      if (row.hidden === passes) row.hidden = !passes;
      counts.set(row.parentElement, (counts.get(row.parentElement) ?? 0) + Number(passes));
      return passes;
    });
    // A list that is out of sight is not laid out, and needs to be told how tall it would be.
    const rowHeight = 84;
    for (const [list, count] of counts) {
      list.hidden = !count;
      list.style.setProperty('contain-intrinsic-height', `${count * rowHeight}px`);
    }
    this.placeStop();
    byId('shown').textContent = this.rows.length ? `Showing ${this.shown.length} of ${this.rows.length}` : 'No findings';
  }
}
