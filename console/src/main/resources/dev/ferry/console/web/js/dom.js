// Builds elements. Strings only ever become text nodes, so no value can turn into markup.

/** `name` is a tag with any classes, as in `a.button`; `props` may be left out. */
export function h(name, ...children) {
  const [tag, ...classes] = name.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const props = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(props)) {
    if (typeof value === 'function') element[key] = value;
    else if (isShown(value)) element.setAttribute(key, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isShown));
  return element;
}

/** Fills the element again, keeping the focus, and which of its groups are open. */
export function refill(element, children) {
  const keyOf = (node) => node.dataset.key ?? node.getAttribute('href') ?? node.textContent;
  const all = (selector) => [...element.querySelectorAll(selector)];
  const focused = element.contains(document.activeElement) && keyOf(document.activeElement);
  const open = new Map(all('details').map((group) => [keyOf(group), group.open]));
  fill(element, children);
  all('details').forEach((group) => (group.open = open.get(keyOf(group)) ?? group.open));
  all('a:not([tabindex]), button, summary').find((node) => keyOf(node) === focused)?.focus({ preventScroll: true });
}

/** Each column is `[label, cell of an item, classes]`; a false one is left out. */
export function table(columns, items, decorate = (row) => row) {
  const shown = columns.filter(Boolean);
  const cells = (item) => shown.map(([label, cell, classes = '']) => h(`td.${classes}`, { 'data-label': label }, cell(item)));
  return h('div.scroll', h('table',
    h('thead', h('tr', shown.map(([label, , classes = '']) => h(`th.${classes}`, { scope: 'col' }, label)))),
    h('tbody', items.map((item) => decorate(h('tr', cells(item)), item)))));
}

export const card = (title, body, aside) =>
  h('section.card', h('header.row.spread', h('h2', title), aside), body);

export const empty = (title, ...text) => h('div.empty', h('h2', title), h('p', text));

/** Pairs of a label and a value; those with no value are left out. */
export const facts = (pairs) =>
  h('dl.facts.padded', pairs.filter(([, value]) => isShown(value)).map(([label, value]) => [h('dt', label), h('dd', value)]));

const isShown = (value) => value !== undefined && value !== null && value !== false;
