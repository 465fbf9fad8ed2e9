import { attribute, native, parentOf } from "../lib/dom.js";
import { scene } from "../lib/scene.js";

/** @typedef {{ beside: number, after: boolean, width: number, height: number }} Blank */

/** What takes each change back. @type {(() => void)[][]} */
const [wordings, props] = [[], []];

/**
 * Makes the markup what the comp asks for, so that styles can be solved on that. `keep` says which earlier changes stay.
 * The answer has each reworded text as it was and as it is.
 * @param {{ words: [number, number, string][], hidden: number[], blanks: Blank[], keep: "all" | "words" | "none" }} request
 */
export default function stage({ words, hidden, blanks, keep }) {
  const taken = [...(keep === "all" ? [] : props.splice(0)), ...(keep === "none" ? wordings.splice(0) : [])];
  for (const undo of taken.reverse()) undo();
  props.push(...hidden.map(hide), ...blanks.map(insertBlank));
  const texts = words.map(([first]) => /** @type {Text} */ (scene.ranges[first].startContainer));
  const before = texts.map((text) => text.data);
  words.forEach(([first, last, said], place) => {
    const [start, end] = [scene.ranges[first].startOffset, scene.ranges[last].endOffset];
    const text = texts[place];
    text.replaceData(
      start,
      end - start,
      inOwnCase(said, text.data.slice(start, end), parentOf(/** @type {any} */ (text))),
    );
    scene.words.delete(text);
    wordings.push(() => {
      text.data = before[place];
      scene.words.delete(text);
    });
  });
  return texts.map((text, place) => [before[place], text.data]);
}

/** Capitals that a style makes are not written into the markup. @param {string} said @param {string} old @param {Element} holder */
function inOwnCase(said, old, holder) {
  if (!holder || getComputedStyle(holder).textTransform !== "uppercase" || old === old.toUpperCase()) return said;
  return /^\p{Lu}/u.test(old) ? said[0] + said.slice(1).toLowerCase() : said.toLowerCase();
}

/** @param {number} id */
function hide(id) {
  const element = scene.elements[id];
  const [{ style }, had] = [native(element), attribute(element, "style")];
  const before = style.cssText;
  style.setProperty("display", "none", "important");
  return () => {
    style.cssText = before;
    if (had === null && attribute(element, "style") === "") native(element).removeAttribute("style");
  };
}

/** @param {Blank} blank */
export function insertBlank({ beside, after, width, height }) {
  const [neighbor, blank] = [scene.elements[beside], document.createElement("makeready-blank")];
  const display = getComputedStyle(neighbor).display.startsWith("inline") ? "inline-block" : "block";
  blank.style.cssText = `display: ${display}; flex: none; vertical-align: top; width: ${width}px; height: ${height}px`;
  native(neighbor)[after ? "after" : "before"](blank);
  return () => blank.remove();
}
