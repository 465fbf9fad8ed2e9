import { roster } from "./roster.js";

/**
 * An element by its roster number.
 * @param {{ element: number }} request
 */
export default function findElement({ element }) {
  return roster.elements[element];
}
