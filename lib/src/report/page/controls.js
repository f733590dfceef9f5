// Pointers and keys.

/**
 * One pointer drags, or pans with Shift or another button; two pan and zoom.
 * @param {Pane} pane
 * @param {(target: Element) => void} [onClick] For a press that did not move.
 */
function followPointers(pane, onClick) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  const {element} = pane, leastDrag = 5;
  /** @type {(a: PointerEvent, b: PointerEvent) => number} */
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  /** @type {Element} */
  let pressed = null;
  let travelled = 0;
  element.onpointerdown = event => {
    pressed = /** @type {Element} */ (event.target);
    travelled = event.button || pointers.size ? Infinity : 0;
    if (pressed.closest('select')) return;
    pointers.set(event.pointerId, event);
    element.setPointerCapture(event.pointerId);
  };
  element.onpointercancel = event => pointers.delete(event.pointerId);
  element.onpointerup = event => pointers.delete(event.pointerId) && travelled < leastDrag && onClick?.(pressed);
  element.oncontextmenu = event => event.preventDefault();
  element.onpointermove = event => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find(each => each !== event), dx = event.clientX - last.clientX, dy = event.clientY - last.clientY;
    travelled += apart(event, last);
    if (other) {
      pane.zoom((apart(event, other) + 1) / (apart(last, other) + 1));
      pane.pan(dx / 2, dy / 2);
    } else if (event.shiftKey || event.buttons > 1) {
      pane.pan(dx, dy);
    } else {
      pane.drag(dx, dy);
    }
  };
  element.addEventListener('wheel', event => {
    event.preventDefault();
    const box = element.getBoundingClientRect(), pixels = event.deltaMode ? event.deltaY * 30 : event.deltaY;
    pane.zoom(Math.exp(-pixels / 400), event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2);
  }, {passive: false});
}

/**
 * @param {object} page
 * @param {() => Pane} page.pane The one that keys move.
 * @param {(by: number) => void} page.step Moves the choice along the list.
 * @param {() => void} page.chooseMatch Chooses the first that the search found.
 * @param {() => void} page.unchoose
 * @param {() => void} page.swapPanes
 */
function followKeys({pane, step, chooseMatch, unchoose, swapPanes}) {
  const stride = 40;
  /** @type {Record<string, number[]>} */
  const arrows = {ArrowLeft: [stride, 0], ArrowRight: [-stride, 0], ArrowUp: [0, stride], ArrowDown: [0, -stride]};
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowDown: () => step(1), ArrowUp: () => step(-1), Home: () => step(-Infinity), End: () => step(Infinity), Escape: unchoose,
    ArrowLeft: () => pane().drag(stride, 0), ArrowRight: () => pane().drag(-stride, 0),
    PageUp: () => pane().drag(0, stride), PageDown: () => pane().drag(0, -stride),
    '+': () => pane().zoom(1.5), '=': () => pane().zoom(1.5), '-': () => pane().zoom(1 / 1.5), '0': () => pane().fit(),
    v: swapPanes, V: swapPanes, '/': () => byId('words').focus(),
  };
  document.onkeydown = event => {
    const target = /** @type {Element} */ (event.target), arrow = event.shiftKey && arrows[event.key];
    const leavesSearch = target.id === 'words' && ['ArrowDown', 'Enter'].includes(event.key);
    const action = leavesSearch ? chooseMatch : arrow ? () => pane().pan(arrow[0], arrow[1]) : actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || (target.matches('[type=search], select') && !leavesSearch)) return;
    event.preventDefault();
    action();
  };
  byId('zoom-in').onclick = actions['+'];
  byId('zoom-out').onclick = actions['-'];
  byId('fit').onclick = actions['0'];
}
