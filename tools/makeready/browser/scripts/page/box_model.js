// How an element takes up room, and what a form field says.

import { rgba } from "../lib/color.js";
import { native, rectOf } from "../lib/dom.js";
import { scene } from "../lib/scene.js";
import { inCase, newPen, setPen } from "../lib/text.js";
import { asBox, edgesOf } from "./edges.js";

const SIDES = ["left", "top", "right", "bottom"];
const CORNERS = ["top-left", "top-right", "bottom-right", "bottom-left"];
const WORDLESS = /^(checkbox|radio|range|color|file|image|hidden|password|date|time|month|week|datetime-local)$/;
// Where Chromium starts the label of a drop-down that it draws itself, past its padding.
const SELECT_INSET = 4;
const pen = newPen();

/** @typedef {import("../lib/walk.js").Rendered} Rendered */
/** @typedef {{ id: number, font: import("../lib/text.js").Lettering, borders: number[], scale: number }} Styled */

/** @param {Rendered} found @param {Styled} node */
export function boxModelOf(found, node) {
  const { element, tag, rect, style } = found;
  const specified = native(element).computedStyleMap();
  /** @param {string} name */
  const written = (name) => String(specified.get(name));
  /** @param {string} name */
  const length = (name) => (parseFloat(style.getPropertyValue(name)) || 0) * node.scale;
  /** @param {string} name `width` or `height` */
  function sizedBy(name) {
    const isAt = (limit) => written(limit).endsWith("px") && Math.abs(length(limit) - length(name)) < 0.5;
    const isAtBound = written(name)
      .split(/[(,)] ?/)
      .slice(1)
      .includes(style.getPropertyValue(name));
    const follows = /^(auto|fit-content)$|%/.test(written(name)) && !isAtBound;
    return [`max-${name}`, `min-${name}`].find(isAt) ?? (follows ? "" : name);
  }
  /** @param {string} corner */
  function radius(corner) {
    const [name, shorter] = [`border-${corner}-radius`, Math.min(rect.width, rect.height)];
    const isShare = style.getPropertyValue(name).includes("%");
    return Math.min(isShare ? (length(name) / node.scale / 100) * shorter : length(name), shorter / 2);
  }
  const padding = () => SIDES.map((side) => length(`padding-${side}`));
  const field = fieldText(found, node, padding());
  if (field) scene.fields.set(node.id, () => fieldText({ ...found, rect: rectOf(element) }, node, padding())?.ink);
  const own = native(element);
  const address = tag === "img" ? element.currentSrc : (/url\("(.*?)"\)/.exec(style.backgroundImage)?.[1] ?? "");
  return {
    margin: SIDES.map((side) => (written(`margin-${side}`) === "auto" ? 0 : length(`margin-${side}`))),
    padding: padding(),
    gap: /flex|grid/.test(style.display) ? [length("column-gap"), length("row-gap")] : [0, 0],
    sizes: ["width", "height"].map(sizedBy),
    width_share: Number(/(?:^|\(|, )([\d.]+)%(?:$|[,)])/.exec(written("width"))?.[1] ?? 0) / 100,
    is_content_box: style.boxSizing === "content-box",
    in_flow: !/absolute|fixed/.test(style.position),
    line_height: length("line-height"),
    line_scales: !written("line-height").endsWith("px"),
    radii: CORNERS.map(radius),
    outline: style.outlineStyle === "none" ? 0 : length("outline-width"),
    clips: style.overflow !== "visible",
    decoration: style.textDecorationLine,
    is_truncated:
      (style.textOverflow === "ellipsis" && style.overflowX !== "visible" && own.scrollWidth > own.clientWidth) ||
      (style.webkitLineClamp !== "none" && own.scrollHeight > own.clientHeight),
    has_marker: style.display === "list-item" && style.listStyleType !== "none",
    is_stroked: parseFloat(style.webkitTextStrokeWidth) > 0 || style.textShadow !== "none",
    is_spaced: tag === "br" && isSpaced(element),
    picture: /^(data|blob):/.test(address) ? "the embedded image" : fileOf(address),
    gradient: /^[\w-]*gradient/.test(style.backgroundImage) ? style.backgroundImage.slice(0, 160) : "",
    aspect: (tag === "img" && style.objectFit === "fill" && element.naturalWidth / element.naturalHeight) || 0,
    field,
  };
}

/** @param {Element} element */
function isSpaced(element) {
  const { previousSibling, nextSibling } = native(element);
  return /\s$/.test(previousSibling?.textContent ?? "") || /^\s/.test(nextSibling?.textContent ?? "");
}

/** @param {string} address */
const fileOf = (address) => address.split(/[?#]/)[0].split("/").at(-1).slice(0, 80);

/** Its first line. @param {Rendered} found @param {Styled} node @param {number[]} padding */
function fieldText({ element, tag, rect, style }, node, padding) {
  if (!/^(input|textarea|select)$/.test(tag) || WORDLESS.test(element.type)) return null;
  const value = tag === "select" ? (element.selectedOptions[0]?.label ?? "") : element.value;
  const line = (value || element.placeholder || "").split("\n")[0].trim().slice(0, 200);
  if (!line) return null;
  const own = value ? style : getComputedStyle(element, "::placeholder");
  const text = inCase(line, own.textTransform);
  const font = { ...node.font, size: parseFloat(own.fontSize) * node.scale, weight: +own.fontWeight };
  setPen(pen, { ...font, italic: own.fontStyle !== "normal" });
  const ink = pen.measureText(text);
  const [left, top, right, bottom] = edgesOf(rect).map(
    (edge, side) => edge + (side < 2 ? 1 : -1) * (padding[side] + node.borders[side]),
  );
  const along = /center/.test(style.textAlign) ? 0.5 : Number(/right|end/.test(style.textAlign));
  const isNative = tag === "select" && !/none|base/.test(style.appearance);
  const x = left + along * Math.max(0, right - left - ink.width) + (isNative ? SELECT_INSET : 0);
  const [ascent, descent] = [ink.fontBoundingBoxAscent, ink.fontBoundingBoxDescent];
  const room = tag === "textarea" ? parseFloat(style.lineHeight) || ascent + descent : bottom - top;
  const baseline = Math.round(top + (room - ascent - descent) / 2 + ascent);
  const edges = [
    x - ink.actualBoundingBoxLeft,
    baseline - ink.actualBoundingBoxAscent,
    Math.min(right, x + ink.actualBoundingBoxRight),
    baseline + ink.actualBoundingBoxDescent,
  ];
  return { text, is_placeholder: !value, color: rgba(own.color), ink: asBox(edges), baseline };
}
