import { selectAnywhere } from "../lib/dom.js";

/**
 * The first element that a selector matches.
 * @param {{ selector: string }} request
 */
export default function findSubject({ selector }) {
  return selectAnywhere(selector)[0];
}
