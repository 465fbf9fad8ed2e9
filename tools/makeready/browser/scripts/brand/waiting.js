import { isPainted, native, rectOf, select } from "../lib/dom.js";

/**
 * What below the fold has yet to show: "scroll" for content that a script reveals, "images" for lazy ones.
 */
export default function findWaiting() {
  const below = (element) => rectOf(element).top > innerHeight && rectOf(element).width > 0;
  const awaitsReveal = (element) => {
    if (isPainted(element) || !isPainted(native(element).parentElement) || !below(element)) return false;
    return /static|relative/.test(getComputedStyle(element).position) && rectOf(element).height > 20;
  };
  if (select(document, "body *:not(svg *, input, option)").some(awaitsReveal)) return "scroll";
  if (select(document, "img[data-src]:not([src])").some(below)) return "scroll";
  return [...document.images].some((image) => image.loading === "lazy" && !image.complete && below(image))
    ? "images"
    : null;
}
