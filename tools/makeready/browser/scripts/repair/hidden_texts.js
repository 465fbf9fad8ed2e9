import { native } from "../lib/dom.js";
import { idOf } from "../lib/scene.js";
import { walk } from "../lib/walk.js";

const NEVER_DRAWN = /^(head|script|style|template|noscript|datalist|dialog|link|meta|source|input)$/;
const MOST_ELEMENTS = 200;
const MOST_LETTERS = 4000;

/**
 * The id, the parent and the words of each element that `display: none` keeps out of a parent that is drawn.
 */
export default function hiddenTexts() {
  /** @type {[number, number, string][]} */
  const found = [];
  walk(document.documentElement, ({ element }) => {
    for (const child of native(element).children) {
      const { localName, textContent } = native(child);
      const isHidden = !NEVER_DRAWN.test(localName) && getComputedStyle(child).display === "none";
      if (isHidden && found.length < MOST_ELEMENTS)
        found.push([idOf(child), idOf(element), textContent.replace(/\s+/g, " ").slice(0, MOST_LETTERS)]);
    }
    return true;
  });
  return found;
}
