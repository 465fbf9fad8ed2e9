// Reading elements, through shadow trees and whatever their fields are named.

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {HTMLElement & Record<string, any>} PageElement Of any tag, with whatever members its tag has. */

/** @type {ProxyHandler<HTMLFormElement>} */
const PAST_FIELDS = {
  get(form, name) {
    const member = Reflect.get(HTMLFormElement.prototype, name, form);
    return typeof member === "function" ? member.bind(form) : member;
  },
};

/**
 * `node` with the DOM's own members. A form's fields shadow those (`<input name="children">`) even in an isolated
 * world, which names on `document` and `window` do not reach. Read through this; compare and store the node itself.
 * @template T
 * @param {T} node
 * @returns {T}
 */
export function native(node) {
  return node instanceof HTMLFormElement ? /** @type {T} */ (new Proxy(node, PAST_FIELDS)) : node;
}

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();
/** Only DevTools can reach a closed root, and hands it over here. @param {ShadowRoot} root */
export const rememberRoot = (root) => void closedRoots.set(root.host, root);
/** @param {Element} element */
export const shadowOf = (element) => native(element).shadowRoot ?? closedRoots.get(element);
/** @param {Node} node */
export const rootOf = (node) =>
  /** @type {(Document | ShadowRoot) & { host?: Element }} */ (native(node).getRootNode());
/** The parent as the page is drawn: a slot or a host counts. @param {Element} element @returns {Element | null} */
export const parentOf = (element) =>
  native(element).assignedSlot ?? native(element).parentElement ?? rootOf(element).host ?? null;
/** @param {Element} element */
export const tagOf = (element) => native(element).localName;
/** @param {Element} element @param {string} name */
export const attribute = (element, name) => native(element).getAttribute(name);
/** The same for elements that were written alike. @param {Element} element */
export const kindOf = (element) => `${tagOf(element)} ${attribute(element, "class")}`;
/** @param {Element} element @param {string} selector */
export const matches = (element, selector) => native(element).matches(selector);
/** @param {ParentNode} root @param {string} selector */
export const select = (root, selector) => /** @type {PageElement[]} */ ([...native(root).querySelectorAll(selector)]);
/** @param {Element} element */
export const textNodesOf = (element) => [...native(element).childNodes].filter((node) => node instanceof Text);
/** In viewport coordinates. @param {Element} element */
export const rectOf = (element) => native(element).getBoundingClientRect();
/** @param {Element} element */
export const isPainted = (element) =>
  native(element).checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** In document coordinates. @param {Element} element @returns {Box} */
export function boxOf(element) {
  const { x, y, width, height } = rectOf(element);
  return { x: x + scrollX, y: y + scrollY, width, height };
}

/** The element, then its ancestors. @param {Element | null} element */
export function* lineage(element) {
  for (let each = element; each; each = parentOf(each)) yield each;
}

/**
 * Every element below `root`, shadow trees included, each host before its tree.
 * @param {ParentNode} root
 * @returns {Generator<PageElement>}
 */
export function* elements(root = document) {
  for (const element of select(root, "*")) {
    yield element;
    const shadow = shadowOf(element);
    if (shadow) yield* elements(shadow);
  }
}

export const roots = () => [document, ...elements().flatMap((element) => [shadowOf(element)].filter((root) => !!root))];

/**
 * What `read` returns, or `otherwise` if the DOM refuses in one of the `expected` ways. Any other fault is ours.
 * @template T, U
 * @param {string[]} expected Names of DOMExceptions.
 * @param {() => T} read
 * @param {U} otherwise
 */
export function unlessRefused(expected, read, otherwise) {
  try {
    return read();
  } catch (error) {
    if (error instanceof DOMException && expected.includes(error.name)) return otherwise;
    throw error;
  }
}

/** @param {string} selector */
export const isValidSelector = (selector) =>
  unlessRefused(["SyntaxError"], () => select(new DocumentFragment(), selector).length === 0, false);

/** What `selector` matches in the document, or failing that in shadow trees. @param {string} selector */
export function selectAnywhere(selector) {
  if (!isValidSelector(selector)) return [];
  const found = select(document, selector);
  return found.length ? found : roots().flatMap((root) => select(root, selector));
}

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
