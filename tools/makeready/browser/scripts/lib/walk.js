// The one walk over a page as it is drawn.

import { native, rectOf, shadowOf, tagOf } from "./dom.js";

// What is inside these is drawn by the element, and has no boxes to measure.
const WHOLE = /^(svg|select|textarea)$/;

/**
 * @typedef {object} Rendered
 * @property {import("./dom.js").PageElement} element
 * @property {string} tag
 * @property {DOMRect} rect In viewport coordinates.
 * @property {CSSStyleDeclaration} style
 */

/** @param {Element} element @returns {Rendered} */
export const rendered = (element) => ({
  element: /** @type {import("./dom.js").PageElement} */ (element),
  tag: tagOf(element),
  rect: rectOf(element),
  style: getComputedStyle(element),
});

/**
 * Visits `root` and each displayed element below it, parents first, through shadow trees and slots.
 * @template State
 * @param {Element} root
 * @param {(found: Rendered, above: State | null) => State | false} enter Gives its children's state, or false to skip them.
 * @param {(text: Text, above: State) => void} [onText]
 */
export function walk(root, enter, onText) {
  /** @param {Element} element @param {State | null} above */
  function visit(element, above) {
    const found = rendered(element);
    if (!found.rect.width && !found.rect.height && found.style.display === "none") return;
    const state = enter(found, above);
    if (state === false || WHOLE.test(found.tag)) return;
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes({ flatten: true }) : [];
    for (const child of assigned.length ? assigned : native(shadowOf(element) ?? element).childNodes) {
      if (child instanceof Element) visit(child, state);
      else if (child instanceof Text) onText?.(child, state);
    }
  }
  visit(root, null);
}
