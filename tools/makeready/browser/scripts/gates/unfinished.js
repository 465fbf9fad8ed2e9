import { boxOf, elements, isPainted, native, tagOf, textNodesOf } from "../lib/dom.js";
import { selectorFor } from "../lib/selectors.js";

const FILLER =
  /lorem ipsum|dolor sit amet|\{\{[^{}]*\}\}|\[object Object\]|^(undefined|null|NaN|Invalid Date)$|^\[?(placeholder( text| image)?|(image|content|text) (goes )?here)\]?$/i;
const MARKER = /\b(TODO|TBD|FIXME)\b/;
const STOCK = /placehold|dummyimage|picsum\.photos|placekitten|loremflickr|fakeimg/i;

/**
 * Broken images anywhere, and stand-ins for content from `top` down.
 * @param {{ top: number }} request
 */
export default function findUnfinished({ top }) {
  const found = [];
  for (const element of elements()) {
    if (!isPainted(element)) continue;
    const box = boxOf(element);
    const isBelow = box.y + box.height > top;
    const report = (kind, text) => found.push({ kind, selector: selectorFor(element), text });
    if (tagOf(element) === "img") {
      const source = element.currentSrc.replace(/^data:.*|[?#].*/s, "");
      if (element.complete && !element.naturalWidth && (box.width || element.currentSrc))
        report("broken", element.currentSrc.slice(0, 300));
      else if (isBelow && STOCK.test(source)) report("placeholder", source.split("/").at(-1));
    }
    if (!isBelow || native(element).closest("code, pre, samp, kbd, textarea")) continue;
    const texts = textNodesOf(element).map((node) => node.data.trim());
    const filler = texts.map((text) => FILLER.exec(text) ?? MARKER.exec(text)).find(Boolean);
    if (filler) report("placeholder", filler[0].slice(0, 80));
  }
  return found.slice(0, 60);
}
