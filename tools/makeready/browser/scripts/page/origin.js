import { native } from "../lib/dom.js";
import { scene } from "../lib/scene.js";
import { corner } from "./edges.js";

/**
 * Where in the document the comp's corner now lies. With `node`, a snapshot's element, measures from that one on.
 * @param {{ node: number | null, x: number, y: number }} request
 */
export default function placeOrigin({ node, x, y }) {
  if (node !== null) {
    scene.origin = { element: scene.elements[node], x, y };
    // That brings it out of any box that scrolls. The page itself stays, so that no sticky bar covers it.
    const [left, top] = [scrollX, scrollY];
    native(scene.origin.element).scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    scrollTo({ left, top, behavior: "instant" });
  }
  const [left, top] = corner();
  return [left + scrollX, top + scrollY];
}
