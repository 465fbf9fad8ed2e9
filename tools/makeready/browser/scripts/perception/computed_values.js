/**
 * For each { selector, property }, the computed value on the first element that matches.
 * @param {{ asked: { selector: string, property: string }[] }} request
 */
export default function computedValues({ asked }) {
  return asked.map(({ selector, property }) => {
    const element = document.querySelector(selector);
    return element ? getComputedStyle(element).getPropertyValue(property) : "";
  });
}
