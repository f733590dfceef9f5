// The names and figures under the chosen row, to copy into an editor.

/**
 * The clipboard's own interface is not there for a page that is served without HTTPS.
 * @param {Element} element
 */
function copyTextOf(element) {
  getSelection().selectAllChildren(element);
  return document.execCommand('copy');
}

/** @param {DOMStringMap} facts A row's data. */
function listOfFacts({node, at, move, with: companions, onto, nodes, fix}) {
  const list = document.createElement('dl');
  list.className = 'facts';
  /** @type {[string, string, boolean][]} */
  const entries = [['Node', node, true], ['At X, Y, Z', at, true], ['Move X, Y, Z', move, true],
                   ['With it', companions, false], ['Lands on', onto, false], ['Nodes', nodes, false],
                   ['Mended by', fix, false]];
  for (const [name, text, isForCopying] of entries.filter(([, text]) => text)) {
    addElement(list, 'dt', name);
    const entry = addElement(list, 'dd'), value = addElement(entry, isForCopying ? 'code' : 'p', text);
    if (!isForCopying) continue;
    const button = addElement(entry, 'button', 'Copy');
    button.setAttribute('aria-label', `Copy: ${name}`);
    button.onclick = () => button.textContent = copyTextOf(value) ? 'Copied' : 'Selected';
    button.onblur = () => button.textContent = 'Copy';
  }
  return list;
}

/**
 * What to do about a row, in words for the user of its format.
 * @param {HTMLElement} row
 */
function adviceOn({dataset: {rule, editor, subject}}) {
  const {remedy, advice} = [...menu('rule').options].find(option => option.value === rule).dataset;
  return (editor === undefined ? remedy : advice).replace(/`(.*?)`/g, '“$1”').replace('the subject', () => subject ?? 'it');
}
