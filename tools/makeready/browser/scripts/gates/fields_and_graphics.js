import { attribute, elements, isPainted, matches, native, rectOf, tagOf } from "../lib/dom.js";
import { selectorFor } from "../lib/selectors.js";

const MOST_GRAPHICS = 400;

/**
 * What a DOM snapshot does not tell: the words in form fields, and the name of every graphic. In viewport coordinates.
 */
export default function readFieldsAndGraphics() {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const fields = [];
  const graphics = [];

  function wordsOf(field) {
    if (tagOf(field) === "select")
      return [...(field.size > 1 || field.multiple ? field.options : field.selectedOptions)]
        .map((each) => each.label)
        .join(" ");
    if (/^(checkbox|radio|range|color|image)$/.test(field.type)) return "";
    return (field.type !== "password" && field.value) || field.placeholder || (field.type === "submit" ? "Submit" : "");
  }
  /** About where a field's first line stands. */
  function lineIn(box, style, text, isTall) {
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const [left, right, top] = [style.paddingLeft, style.paddingRight, style.paddingTop].map(parseFloat);
    const room = box.width - left - right;
    const width = Math.min(room, pen.measureText(text).width);
    const height = 1.2 * parseFloat(style.fontSize);
    const slack = { center: 0.5, right: 1, end: 1 }[style.textAlign] ?? 0;
    return {
      x: box.x + left + slack * (room - width),
      y: box.y + (isTall ? top : (box.height - height) / 2),
      width,
      height,
    };
  }
  for (const element of elements()) {
    const { x, y, width, height } = rectOf(element);
    const box = { x, y, width, height };
    if (width < 4 || height < 4 || !isPainted(element)) continue;
    const style = getComputedStyle(element);
    if (matches(element, "input, textarea, select")) {
      const text = wordsOf(element).slice(0, 2000);
      if (text)
        fields.push({
          text,
          box: lineIn(box, style, text, tagOf(element) === "textarea"),
          size: parseFloat(style.fontSize),
        });
    }
    const isGraphic =
      matches(element, "img, canvas, svg, video, iframe, object, embed") ||
      style.backgroundImage !== "none" ||
      style.maskImage !== "none";
    if (isGraphic && graphics.length < MOST_GRAPHICS) {
      const named = native(element).closest("[alt], [aria-label], [title]");
      const label = ["alt", "aria-label", "title"].map((name) => named && attribute(named, name)).find(Boolean);
      graphics.push({
        selector: selectorFor(element),
        box,
        labelled: Boolean(label || native(element).querySelector(":scope > title")),
      });
    }
  }
  return { fields, graphics };
}
