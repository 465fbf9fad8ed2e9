import { scene } from "../lib/scene.js";

/**
 * An element by its id in a snapshot.
 * @param {{ node: number }} request
 */
export default function findElement({ node }) {
  return scene.elements[node];
}
