import { attribute, boxOf, native } from "../lib/dom.js";
import { reading } from "./reading.js";

/** @type {[HTMLElement, string | null][]} */
let logoStyles = [];

/**
 * Keeps the logo's pictures visible while all else is hidden, or undoes that. Returns the box around them.
 * @param {{ shown: boolean }} request
 */
export default function isolateLogo({ shown }) {
  if (!shown) {
    for (const [element, style] of logoStyles) {
      native(element).style.cssText = style ?? "";
      if (style === null && attribute(element, "style") !== null) native(element).removeAttribute("style");
    }
    return null;
  }
  logoStyles = reading.logoMarks.map((element) => [element, attribute(element, "style")]);
  for (const element of reading.logoMarks) native(element).style.setProperty("visibility", "visible", "important");
  return reading.logoMarks.map(boxOf);
}
