'use strict';
const byId = id => document.getElementById(id);
const viewer = document.querySelector('main');
const plans = [...viewer.querySelectorAll(':scope > svg')];
const rows = [...document.querySelectorAll('li')];
const remedies = new Map([...byId('rule').options].map(option => [option.value, option.dataset.remedy]));

// A finding has a mark on each plan that holds one of its objects.
const marks = new Map(rows.map(row => [row, []]));
const rowOf = mark => rows[mark.dataset.number - 1];
for (const mark of viewer.querySelectorAll('.mark')) marks.get(rowOf(mark)).push(mark);

const controlsHeight = 50;
let plan = null;
let chosen = null;
// The plan's point at the middle of the viewer, and how many of its units one pixel covers.
let view = {x: 0, y: 0, pixel: 1};
const numbers = text => text.split(' ').map(Number);

function drawScaleBar() {
  const metresPerPixel = view.pixel / plan.dataset.scale;
  const power = 10 ** Math.floor(Math.log10(140 * metresPerPixel));
  const metres = [5, 2, 1].map(step => step * power).find(length => length <= 140 * metresPerPixel) ?? power;
  byId('scale').style.width = `${metres / metresPerPixel}px`;
  byId('scale').textContent = `${Number(metres.toPrecision(1))} m`;
}

function look(next) {
  if (!plan) return;
  view = next;
  const width = viewer.clientWidth * view.pixel, height = viewer.clientHeight * view.pixel;
  plan.setAttribute('viewBox', `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
  // Set on the marks alone, so that a large plan is not styled again.
  plan.querySelector('.marks').style.setProperty('--pixel', view.pixel);
  plan.classList.toggle('zoomed', view.pixel < 1.25 * plan.dataset.close);
  drawScaleBar();
}

function frame([x, y, width, height]) {
  const pixel = Math.max(width / Math.max(viewer.clientWidth, 1), height / Math.max(viewer.clientHeight - controlsHeight, 1));
  look({x: x + width / 2, y: y + height / 2, pixel});
}

const fit = () => plan && frame(numbers(plan.dataset.box));

// Keeps what is `dx`, `dy` pixels from the viewer's middle where it is.
function zoom(factor, dx = 0, dy = 0) {
  const pixel = Math.min(Math.max(view.pixel / factor, 1e-4), 10);
  look({x: view.x + dx * (view.pixel - pixel), y: view.y + dy * (view.pixel - pixel), pixel});
}

const pan = (dx, dy) => look({...view, x: view.x - dx * view.pixel, y: view.y - dy * view.pixel});

function showPlan(next) {
  plan = next;
  for (const each of plans) each.toggleAttribute('hidden', each !== plan);
  byId('plan').value = plans.indexOf(plan);
  fit();
}

function choose(row) {
  for (const element of document.querySelectorAll('.chosen, .choosing')) element.classList.remove('chosen', 'choosing');
  chosen = row;
  if (!row) return;
  for (const element of [row, ...marks.get(row)]) element.classList.add('chosen');
  row.querySelector('em').textContent = remedies.get(row.dataset.rule).replace(/`(.*?)`/g, '“$1”');
  row.scrollIntoView({block: 'nearest'});

  const mark = marks.get(row).find(each => plan.contains(each)) ?? marks.get(row)[0];
  if (!mark) return;
  showPlan(mark.closest('svg'));
  plan.classList.add('choosing');
  if (mark.dataset.box) frame(numbers(mark.dataset.box));
}

function filter() {
  const rule = byId('rule').value, level = plans[byId('level').value], words = byId('words').value.toLowerCase();
  for (const row of rows) {
    row.hidden = (rule && row.dataset.rule !== rule) || (level && !marks.get(row).some(mark => level.contains(mark))) ||
        ![...row.querySelectorAll('span, small')].some(part => part.textContent.toLowerCase().includes(words));
    for (const mark of marks.get(row)) mark.classList.toggle('filtered', row.hidden);
  }
  if (chosen?.hidden) choose(null);
  const shown = rows.filter(row => !row.hidden).length;
  byId('shown').textContent = rows.length ? `Showing ${shown} of ${rows.length}` : 'No findings';
}

function step(by) {
  const shown = rows.filter(row => !row.hidden);
  const next = shown[shown.indexOf(chosen) + by];
  if (next) choose(next);
}

function followPointers() {
  const pointers = new Map();
  let travelled = 0;
  viewer.onpointerdown = event => {
    travelled = 0;
    if (!event.target.closest('nav')) pointers.set(event.pointerId, event);
  };
  window.onpointerup = window.onpointercancel = event => pointers.delete(event.pointerId);
  window.onpointermove = event => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find(each => each !== event);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    travelled += apart(event, last);
    if (other) zoom((apart(event, other) + 1) / (apart(last, other) + 1));
    else pan(event.clientX - last.clientX, event.clientY - last.clientY);
  };
  viewer.onclick = event => {
    const mark = event.target.closest('.mark');
    if (travelled < 5 && !event.target.closest('nav')) choose(mark && rowOf(mark));
  };
  viewer.addEventListener('wheel', event => {
    event.preventDefault();
    const box = viewer.getBoundingClientRect();
    const pixels = event.deltaMode ? event.deltaY * 30 : event.deltaY;
    zoom(Math.exp(-pixels / 400), event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2);
  }, {passive: false});
}

const keys = {ArrowDown: () => step(1), ArrowUp: () => step(-1), Escape: () => choose(null),
              '+': () => zoom(1.5), '-': () => zoom(1 / 1.5), '0': fit};
document.onkeydown = event => {
  if (!keys[event.key] || event.ctrlKey || event.metaKey || event.target.matches('input, select')) return;
  event.preventDefault();
  keys[event.key]();
};
for (const row of rows) row.onclick = () => choose(row);
byId('zoom-in').onclick = keys['+'];
byId('zoom-out').onclick = keys['-'];
byId('fit').onclick = fit;
byId('plan').onchange = event => showPlan(plans[event.target.value]);
byId('level').onchange = event => event.target.value && showPlan(plans[event.target.value]);
document.forms[0].oninput = filter;
document.forms[0].onsubmit = event => event.preventDefault();
window.onresize = () => look(view);
followPointers();

showPlan(marks.get(rows[0])?.[0]?.closest('svg') ?? plans[0]);
filter();
