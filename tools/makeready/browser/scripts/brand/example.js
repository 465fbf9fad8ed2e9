import { examples } from "./tally.js";

/**
 * The element that a row of the census refers to by number.
 * @param {{ number: number }} request
 */
export default function exampleElement({ number }) {
  return examples[number].element;
}
