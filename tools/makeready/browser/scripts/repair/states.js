import { lineage, matches, native } from "../lib/dom.js";
import { scene } from "../lib/scene.js";
import { namesOf } from "../lib/selectors.js";
import { split } from "../lib/text.js";

const STATE_ATTRIBUTE = /^(open|checked|data-[\w-]+|aria-(expanded|selected|pressed|checked|current))$/;

/**
 * `selector`, narrowed by each thing that could mark the present state or theme of the element or of one above it.
 * @param {{ node: number, selector: string }} request
 */
export default function narrowToStates({ node, selector }) {
  const parts = split(selector, ",").map((part) => /^(.*?)(::[\w-]+)?$/s.exec(part));
  return [...lineage(scene.elements[node])].flatMap((element, depth) => {
    const marks = [
      ...[...native(element).classList].map((name) => `.${CSS.escape(name)}`),
      ...[...native(element).attributes]
        .filter(({ name, value }) => STATE_ATTRIBUTE.test(name) && /^[\w-]{0,24}$/.test(value))
        .map(({ name, value }) => (value ? `[${name}="${value}"]` : `[${name}]`)),
      ...[":hover", ":focus-visible", ":focus"].filter((state) => matches(element, state)),
    ];
    return marks.map((mark) => {
      const above = (mark.startsWith(":") || native(element).parentElement ? namesOf(element)[0] : "") + mark;
      return parts.map(([, base, pseudo = ""]) => (depth ? `${above} ${base}` : base + mark) + pseudo).join(", ");
    });
  });
}
