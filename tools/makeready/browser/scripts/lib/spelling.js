// CSS values in one spelling, as a brand keeps them.

import { rgba } from "./color.js";

// A shadow of more layers is a drawing.
const MOST_LAYERS = 12;
const LONGEST_EASING = 2000;
const PILL_PX = 100;
export const COLOR = /#[\da-f]{3,8}\b|\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/gi;
export const BROWSER_LINK = /^#(0000ee|551a8b|9e9eff)$/;
/** @param {number} number */
export const round = (number) => Math.round(number * 100) / 100;
const pair = (number) => Math.round(number).toString(16).padStart(2, "0");

/** #rrggbb, #rrggbbaa if translucent, or "" if invisible. @param {string} color */
export function hex(color) {
  const [red, green, blue, alpha] = rgba(color);
  return alpha < 0.01 ? "" : `#${pair(red)}${pair(green)}${pair(blue)}${alpha < 1 ? pair(alpha * 255) : ""}`;
}
/** @param {string} list */
export const layersOf = (list) => list.split(/,\s*(?![^(]*\))/);
/** @param {string} value */
export const withHex = (value) => value.replace(COLOR, (color) => hex(color) || "transparent");
const rounded = (value) => value.replace(/-?[\d.]+(e[+-]?\d+)?(?=px)/g, (number) => String(round(+number)));
/** A shadow's visible layers. @param {string} value */
export const spellShadow = (value) =>
  layersOf(rounded(withHex(value)))
    .filter((layer) => /^#.*[1-9][\d.]*px/.test(layer))
    .slice(0, MOST_LAYERS)
    .join(", ");
/** Never cut short: an open parenthesis would swallow the rest of a token sheet. @param {string} value */
export const spellEasing = (value) => (value.length <= LONGEST_EASING ? value : "linear");
/** @param {CSSStyleDeclaration} style @param {number} side The shorter side of its box. */
export function radiusOf({ borderRadius }, side = 0) {
  if (borderRadius === "0px") return "";
  const isPill = (length) => +length >= Math.max(PILL_PX, side / 2);
  return rounded(borderRadius).replace(/([\d.]+)px/g, (whole, length) => (isPill(length) ? "9999px" : whole));
}
/** The first side that has a visible border, and that border. @param {CSSStyleDeclaration} style @returns {string[]} */
export function borderOf(style) {
  if (style.borderWidth === "0px") return [];
  for (const side of ["top", "bottom", "left", "right"]) {
    const [width, line, color] = ["width", "style", "color"].map((part) =>
      style.getPropertyValue(`border-${side}-${part}`),
    );
    const property = style.borderColor === color ? "border-color" : `border-${side}-color`;
    if (width !== "0px" && hex(color)) return [`${rounded(width)} ${line} ${hex(color)}`, hex(color), property, side];
  }
  return [];
}
const unescaped = (text) =>
  text.replace(/\\([\da-f]{1,2}) |\\(["\\])/g, (_, code, mark) => mark ?? String.fromCharCode(parseInt(code, 16)));
/** A family's name as people know it: next/font wraps it in a hash. @param {string} name */
export const familyName = (name) =>
  unescaped(name.trim().replace(/^["']|["']$/g, "")).replace(/^__(.+?)(_Fallback)?_[\da-f]{6,}$/, (_, inner) =>
    inner.replaceAll("_", " "),
  );
/** @type {Map<string, string[]>} */
const stacks = new Map();
/** @param {string} stack */
export function familiesOf(stack) {
  if (!stacks.has(stack)) stacks.set(stack, (stack.match(/"(?:\\.|[^"])*"|[^,\s][^,]*/g) ?? []).map(familyName));
  return [...new Set(stacks.get(stack))];
}
/** @param {string} family */
export const isIconFont = (family) => /icon|awesome|glyph|symbols|feather|^fa-|dingbat/i.test(family);

/**
 * Calls `read` with an element that nobody sees, and that inherits from the body.
 * @template T
 * @param {string} tag
 * @param {(probe: import("./dom.js").PageElement, style: CSSStyleDeclaration) => T} read
 */
export function withProbe(tag, read) {
  const probe = document.createElementNS("http://www.w3.org/1999/xhtml", tag);
  probe.style.cssText = "position: absolute !important; visibility: hidden !important; transition: none !important";
  (document.body ?? document.documentElement).append(probe);
  try {
    return read(probe, getComputedStyle(probe));
  } finally {
    probe.remove();
  }
}
