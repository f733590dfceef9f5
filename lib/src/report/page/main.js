// Ties the list, the two pictures and the address together.

const list = new FindingList();
const overview = new Overview(list.rows);
const closeUp = new CloseUp(() => choose(list.chosen));
const paneButtons = [...byId('panes').querySelectorAll('button')];
/** What the user has asked to see of a finding: "close-up", "both" or "overview". Until then, what there is room for. */
let wantedPanes = '';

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
  if (row.dataset.cut === 'all') return 'This finding has no close-up: the page has used up its budget for shapes.';
  if (!row.dataset.view) return 'This finding has no shape to show.';
  return closeUp.isPossible() ? '' : 'This browser has no WebGL 2, so there is only the plan.';
}

/** @param {HTMLElement} row Or null. */
function choose(row) {
  list.choose(row);
  arrangePanes();
  overview.choose(row, row ? remarkOn(row) : '');
  if (row?.dataset.view) closeUp.show(row);
  const hash = row ? `#${row.id}` : '';
  if (location.hash !== hash) history.replaceState(null, '', location.href.split('#')[0] + hash);
}

function filter() {
  list.filter();
  if (list.chosen?.hidden) choose(null);
  const level = overview.plans[Number(menu('level').value || NaN)];
  const showsAny = list.shown.some(row => overview.markOf(row));
  const plan = list.chosen ? overview.plan : level ?? (showsAny ? overview.plan : list.shown.map(row => overview.planOf(row)).find(Boolean));
  if (plan && plan !== overview.plan) {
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
  if (row) return choose(row);
  if (list.chosen || location.hash) overview.choose(null, location.hash ? 'The finding that the address names is not in this report.' : '');
  list.choose(null);
  arrangePanes();
}

byId('rows').onclick = event => {
  const row = /** @type {Element} */ (event.target).closest('li');
  if (row) choose(row);
};
for (const button of paneButtons) button.onclick = () => wantPanes(button.value);
document.querySelector('form').oninput = filter;
document.querySelector('form').onsubmit = event => event.preventDefault();
window.onresize = arrangePanes;
window.onhashchange = followAddress;
followPointers(closeUp);
followPointers(overview, target => {
  const mark = /** @type {SVGElement} */ (target.closest('[data-number]'));
  if (mark) choose(overview.rowOf(mark));
});
followKeys({
  pane: () => closeUp.element.hidden || document.activeElement === overview.element ? overview : closeUp,
  step: by => list.shown.length && choose(list.neighbour(by)),
  unchoose: () => choose(null),
  swapPanes: () => wantPanes(closeUp.element.hidden ? 'close-up' : 'overview'),
});

filter();
if (!overview.plan) overview.show(overview.plans.find(plan => !plan.classList.contains('unchecked')));
followAddress();
