// The page's elements.

/** @param {string} id */
const byId = id => document.getElementById(id);

/** @param {string} id */
const menu = id => /** @type {HTMLSelectElement} */ (byId(id));

/**
 * The numbers of an attribute such as "4 7.5".
 * @param {string} text
 */
const numbersIn = text => text.split(' ').map(Number);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 */
function addElement(parent, tag, text = '', className = '') {
  const element = document.createElement(tag);
  element.textContent = text;
  if (className) element.className = className;
  return parent.appendChild(element);
}

/**
 * Adds an element to a drawing.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function addShape(parent, tag, attributes, text = '') {
  const shape = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, String(value));
  shape.textContent = text;
  return parent.appendChild(shape);
}

/**
 * Empties a drawing that lies over a picture. It then shrinks with that picture in a print.
 * @type {(layer: Element, width: number, height: number) => void}
 */
function clearLayer(layer, width, height) {
  layer.replaceChildren();
  layer.setAttribute('viewBox', `0 0 ${width} ${height}`);
}

/**
 * A picture that pointers and keys can move. Lengths are pixels, from the middle of its pane.
 * @typedef {object} Pane
 * @property {HTMLElement} element
 * @property {(dx: number, dy: number) => void} drag What a plain drag does.
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, dx?: number, dy?: number) => void} zoom Keeps the given place where it is.
 * @property {() => void} fit
 */
