import { isValidSelector } from "../lib/dom.js";

/**
 * Those of the selectors that the browser cannot parse.
 * @param {{ selectors: string[] }} request
 */
export default function invalidSelectors({ selectors }) {
  return selectors.filter((selector) => !isValidSelector(selector));
}
