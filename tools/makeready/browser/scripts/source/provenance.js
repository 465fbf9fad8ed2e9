import { attribute, native, rootOf, select, selectAnywhere, tagOf } from "../lib/dom.js";

const MOST_CARRIERS = 200;

/**
 * How an element and those that a selector restyles are written: their attributes, and their places among their like.
 * @param {{ subject: string, selector: string }} request
 */
export default function readCarriers({ subject, selector }) {
  const element = selectAnywhere(subject)[0];
  if (!element) return null;

  // Elements written alike can only be told apart in the markup by their order.
  const carrier = (each, name) => {
    // Any script that touches a style makes the browser respell the attribute, so styles are compared in its spelling.
    const read = (one) => (name === "style" ? native(one).style?.cssText : attribute(one, name)) ?? "";
    const value = read(each);
    const twins = select(rootOf(each), `${CSS.escape(tagOf(each))}[${name}]`).filter((one) => read(one) === value);
    const words = document
      .createTreeWalker(each, NodeFilter.SHOW_TEXT, (node) => (native(node).textContent.trim() ? 1 : 3))
      .nextNode();
    return {
      tag: tagOf(each),
      value,
      place: twins.indexOf(each),
      twins: twins.length,
      words: native(words)?.textContent.trim().slice(0, 40) ?? "",
    };
  };
  const restyled = new Set([element, ...selectAnywhere(selector).slice(0, MOST_CARRIERS)]);
  return {
    style: carrier(element, "style"),
    classes: [...restyled].map((each) => carrier(each, "class")),
    rem: parseFloat(getComputedStyle(document.documentElement).fontSize),
  };
}
