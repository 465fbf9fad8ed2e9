import { boxOf } from "../lib/dom.js";
import { selectorFor } from "../lib/selectors.js";
import { examples } from "./tally.js";

/**
 * The elements that rows of the census refer to by number.
 * @param {{ numbers: number[] }} request
 */
export default function describeExamples({ numbers }) {
  return numbers.map((number) => {
    const { element, property, written } = examples[number];
    return { selector: selectorFor(element), property, written, box: boxOf(element) };
  });
}
