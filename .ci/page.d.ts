// What the page's script knows of its own markup, and the DOM's types do not.

// Every event that it handles comes from an element, and a change comes from a control.
interface EventTarget extends Pick<Element, 'closest'> {
  matches: any;
  value: any;
}

interface Document {
  getElementById(id: string): HTMLElement & Pick<HTMLSelectElement, 'options'>;
}
