import { select, unlessRefused } from "../lib/dom.js";

/**
 * Whether each condition holds in this view: a media query, or a selector that matches something.
 * @param {{ conditions: string[] }} request
 */
export default function meets({ conditions }) {
  return conditions.map((condition) =>
    condition.startsWith("@media ")
      ? matchMedia(condition.slice(7)).matches
      : unlessRefused(["SyntaxError"], () => select(document, condition).length > 0, false),
  );
}
