import { rgba } from "../lib/color.js";
import { attribute, native, rectOf, roots } from "../lib/dom.js";
import { scene } from "../lib/scene.js";
import { ownSheet, shadowSheets } from "../lib/sheets.js";
import { corner, edgesOf } from "../page/edges.js";
import { takeLayout } from "../page/snapshot.js";
import { overlaps } from "../usability/faults.js";

/** What each layer holds, since parsing it again would restyle the page. @type {Map<string, string>} */
const written = new Map();

/** One rule a line. Those for a component's own tree name its host. @param {string} layer @param {string} css */
function write(layer, css) {
  if (written.get(layer) === css) return;
  written.set(layer, css);
  const { inner = [], outer = [] } = Object.groupBy(css.split("\n"), (rule) =>
    rule.includes(":host(") ? "inner" : "outer",
  );
  ownSheet(layer).replaceSync(outer.join(""));
  if (inner.length) for (const root of roots()) for (const each of ["repair", "trial"]) ownSheet(each, root);
  shadowSheets.get(layer)?.replaceSync(inner.join(""));
}

/**
 * Tries changes on top of the stylesheet `base`, and says for each which of the watched values it changes.
 * Watched are the edges of words and elements, then computed styles as [element id, pseudo, property],
 * then how far the page scrolls sideways and how many texts lie on others.
 * @param {{
 *   base: string, trials: { css?: string, inline?: [number[], string, string][], whole?: string }[],
 *   words?: number[], nodes?: number[], styles?: [number, string, string][], faults?: boolean,
 * }} request
 */
export default function runTrials({ base, trials, words = [], nodes = [], styles = [], faults = false }) {
  const computed = styles.map(([id, pseudo]) => getComputedStyle(scene.elements[id], pseudo));
  const read = () => {
    const values = [];
    const from = corner();
    const add = (rect) => values.push(...edgesOf(rect, from));
    for (const id of words) {
      if (id >= 0) add(scene.ranges[id].getClientRects()[0] ?? new DOMRect());
      else values.push(...edgesOf(DOMRect.fromRect(scene.fields.get(-1 - id)()), [0, 0]));
    }
    for (const id of nodes) add(rectOf(scene.elements[id]));
    styles.forEach(([, , property], place) => {
      const value = computed[place].getPropertyValue(property);
      values.push(/^[^-].*color$|^color$/.test(property) ? rgba(value).join(" ") : value);
    });
    if (faults) {
      const layout = takeLayout({ scope: null, ignore: [] });
      values.push(Math.max(0, document.documentElement.scrollWidth - innerWidth), overlaps(layout).length);
    }
    return values;
  };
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

  write("repair", base);
  const start = read();
  // A trial adds `css`, or sets styles `inline`, or puts a `whole` stylesheet in place of the base.
  const changes = trials.map(({ css = "", inline = [], whole = base }) => {
    write("repair", whole);
    write("trial", css);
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
  write("repair", base);
  write("trial", "");
  return { start, changes };
}
