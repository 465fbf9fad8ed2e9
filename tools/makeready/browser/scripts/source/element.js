import { scene } from "../lib/scene.js";

/**
 * An element by its number.
 * @param {{ element: number }} request
 */
export default function findElement({ element }) {
  return scene.markup[element];
}
