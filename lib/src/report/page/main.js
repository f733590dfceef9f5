// Ties the list, the two pictures and the address together.

const list = new FindingList();
const layers = new Layers(() => {
  overview.refresh();
  closeUp.reload();
});
const overview = new Overview(list.rows, layers);
const closeUp = new CloseUp(layers, () => choose(list.chosen));
const exempt = new ExemptList((object, reason) => {
  choose(null);
  overview.showExempt(object, reason);
});
const paneButtons = [...byId('panes').querySelectorAll('button')];
/** What the user has asked to see of a finding: "close-up", "both" or "overview". Until then, what there is room for. */
let wantedPanes = '';
/**
 * The one last touched. While both show, it is the one that keys and buttons move.
 * @type {Pane}
 */
let touchedPane = closeUp;

/** @param {Pane} pane */
function touch(pane) {
  touchedPane = pane;
  for (const each of [closeUp, overview]) each.element.classList.toggle('touched', each === pane);
}

/** @param {HTMLElement} row Or null. */
function suggestLayers(row) {
  layers.suggest(row ? layersOfRule[row.dataset.rule] ?? [] : list.rows.some(each => each.className !== 'info') ? [] : ['exempt']);
}

function arrangePanes() {
  const row = list.chosen, hasCloseUp = Boolean(row?.dataset.view) && closeUp.isPossible();
  const panes = !hasCloseUp ? 'overview' : wantedPanes || (innerWidth > 900 && innerHeight > 620 ? 'both' : 'close-up');
  closeUp.element.hidden = panes === 'overview';
  overview.element.hidden = panes === 'close-up';
  document.querySelector('main').className = panes;
  byId('panes').hidden = !hasCloseUp;
  for (const button of paneButtons) button.setAttribute('aria-pressed', String(button.value === panes));
}

/** @param {string} panes */
function wantPanes(panes) {
  wantedPanes = panes;
  arrangePanes();
}

/**
 * Why a row has only the plan, if it does.
 * @param {HTMLElement} row
 */
function remarkOn(row) {
  if (row.dataset.rule === 'unusable-file') return 'This file could not be read, so it has no plan.';
  if (row.dataset.cut === 'all') return 'This finding has no close-up: the page has used up its budget for shapes.';
  if (!row.dataset.view) return 'This finding has no shape to show.';
  return closeUp.isPossible() ? '' : 'This browser has no WebGL 2, so there is only the plan.';
}

/** @param {HTMLElement} row Or null. */
function choose(row) {
  list.choose(row);
  exempt.unchoose();
  suggestLayers(row);
  arrangePanes();
  overview.choose(row, row ? remarkOn(row) : '');
  if (row?.dataset.view) closeUp.show(row);
  const hash = row ? `#${row.id}` : '';
  if (location.hash !== hash) history.replaceState(null, '', location.href.split('#')[0] + hash);
}

function filter() {
  const words = searchable(menu('words').value).split(/\s+/).filter(Boolean), level = overview.plans[Number(menu('level').value || NaN)];
  list.filter(words);
  const matches = exempt.filter(words, level);
  if (words.length && matches) byId('shown').append(`; ${matches} excused or unchecked`);
  byId('account').classList.toggle('searched', words.length > 0);
  if (list.chosen?.hidden || overview.outline) choose(null);
  const stays = list.chosen || !list.shown.length || list.shown.some(row => overview.markOf(row));
  const plan = level ?? (stays ? overview.plan : list.shown.map(row => overview.planOf(row)).find(Boolean));
  if (plan !== overview.plan) {
    overview.show(plan);
  } else {
    overview.refresh();
    overview.look(overview.view);
  }
}

function followAddress() {
  const row = list.rows.find(each => `#${each.id}` === location.hash);
  if (row?.hidden) {
    document.querySelector('form').reset();
    filter();
  }
  if (row) {
    choose(row);
    // The browser goes to the row by itself, later, and takes the focus from its button.
    return requestAnimationFrame(() => setTimeout(() => list.chosen === row && list.reveal()));
  }
  if (list.chosen || location.hash) overview.choose(null, location.hash ? 'The finding that the address names is not in this report.' : '');
  list.choose(null);
  arrangePanes();
}

byId('rows').onclick = event => {
  const target = /** @type {Element} */ (event.target), row = target.closest('li');
  if (!row || target.closest('.facts')) return;
  touch(closeUp);
  choose(row);
};
for (const button of paneButtons) button.onclick = () => wantPanes(button.value);
document.querySelector('form').oninput = filter;
document.querySelector('form').onsubmit = event => event.preventDefault();
window.onresize = arrangePanes;
window.onhashchange = followAddress;
window.onload = () => list.reveal();
for (const pane of [closeUp, overview]) {
  for (const type of ['pointerdown', 'wheel', 'focus']) pane.element.addEventListener(type, () => touch(pane), {passive: true});
}
followPointers(closeUp);
followPointers(overview, target => {
  const mark = /** @type {SVGElement} */ (target.closest('[data-number]'));
  if (mark) choose(overview.rowOf(mark));
});
followKeys({
  pane: () => closeUp.element.hidden ? overview : overview.element.hidden ? closeUp : touchedPane,
  chooseMatch: () => list.shown.length ? choose(list.shown[0]) : exempt.chooseFirst(),
  step: by => list.shown.length && choose(list.neighbour(by)),
  unchoose: () => choose(null),
  swapPanes: () => wantPanes(closeUp.element.hidden ? 'both' : overview.element.hidden ? 'overview' : 'close-up'),
});

touch(closeUp);
suggestLayers(null);
filter();
if (!overview.plan) overview.show(overview.firstPlan());
followAddress();
