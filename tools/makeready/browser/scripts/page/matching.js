import { isValidSelector, selectAnywhere } from "../lib/dom.js";
import { scene } from "../lib/scene.js";

/**
 * The ids of the snapshot's elements that `selector` matches. Null if it is no selector.
 * @param {{ selector: string }} request
 */
export default function matching({ selector }) {
  return isValidSelector(selector) ? selectAnywhere(selector).flatMap((element) => scene.ids.get(element) ?? []) : null;
}
