import { rgba } from "../lib/color.js";
import { attribute, native, rectOf } from "../lib/dom.js";
import { scene } from "../lib/scene.js";
import { ownSheet } from "../lib/sheets.js";

/** What each sheet holds, since parsing it again would restyle the page. @type {Map<CSSStyleSheet, string>} */
const written = new Map();

/**
 * Tries changes on top of the stylesheet `base`, and says for each which of the watched values it changes.
 * Watched are the edges of words and elements, then computed styles as [element id, pseudo, property].
 * @param {{
 *   base: string, trials: { css?: string, inline?: [number[], string, string][], whole?: string }[],
 *   words?: number[], nodes?: number[], styles?: [number, string, string][],
 * }} request
 */
export default function runTrials({ base, trials, words = [], nodes = [], styles = [] }) {
  const computed = styles.map(([id, pseudo]) => getComputedStyle(scene.elements[id], pseudo));
  const read = () => {
    const values = [];
    const add = (rect) => values.push(rect.left, rect.top, rect.right, rect.bottom);
    for (const id of words) add(scene.ranges[id].getClientRects()[0] ?? new DOMRect());
    for (const id of nodes) add(rectOf(scene.elements[id]));
    styles.forEach(([, , property], place) => {
      const value = computed[place].getPropertyValue(property);
      values.push(/^[^-].*color$|^color$/.test(property) ? rgba(value).join(" ") : value);
    });
    return values;
  };
  const [repair, trial] = ["repair", "trial"].map(ownSheet);
  function write(sheet, css) {
    if (written.get(sheet) !== css) sheet.replaceSync(css);
    written.set(sheet, css);
  }
  function setInline([ids, property, value]) {
    return ids.map((id) => {
      const element = scene.elements[id];
      const [style, had] = [native(element).style, native(element).hasAttribute("style")];
      const before = style.cssText;
      style.setProperty(property, value, "important");
      return () => {
        if (had) style.cssText = before;
        else if (attribute(element, "style")) native(element).removeAttribute("style");
      };
    });
  }

  write(repair, base);
  const start = read();
  // A trial adds `css`, or sets styles `inline`, or puts a `whole` stylesheet in place of the base.
  const changes = trials.map(({ css = "", inline = [], whole = base }) => {
    write(repair, whole);
    write(trial, css);
    const undo = inline.flatMap(setInline);
    const [places, values] = [[], []];
    read().forEach((value, place) => {
      if (value === start[place]) return;
      places.push(place);
      values.push(value);
    });
    for (const step of undo.reverse()) step();
    return [places, values];
  });
  write(repair, base);
  write(trial, "");
  return { start, changes };
}
