// The part that each painted element plays in a design system, and what it stands in.

import { isUnderBar, misfitOf } from "../brand/misfit.js";
import { attribute, isPainted, matches, native, textNodesOf } from "../lib/dom.js";
import { idOf } from "../lib/scene.js";
import { borderOf, familiesOf, hex, isIconFont, radiusOf, round, spellShadow, withHex } from "../lib/spelling.js";
import { ownText } from "./appearance.js";

/**
 * @typedef {import("../lib/walk.js").Rendered & {
 *   box: import("../lib/dom.js").Box, names: string, parent?: Entry, button?: Entry, heading?: string, role?: string,
 *   fill?: string, words?: string, glyph?: string, tilt?: { degrees: number, node: number, property: string },
 *   inLink?: boolean, inCode?: boolean, inNav?: boolean, inHeader?: boolean, inFooter?: boolean, inConsent?: boolean,
 *   surface?: { color: string | null, area: number },
 * }} Entry `names` are its classes and id, `button` and `heading` what it is or lies in, and `glyph` an icon font's text.
 */

const BUTTON_NAME = /(^|[\s_-])((btn|button)(-+(primary|secondary))?|cta)(\s|$)/;
// These are pressed too, but no brand draws them as it draws its buttons.
const CONTROL_NAME = /(^|[\s_-])(tabs?|chips?|tag|badge|toggler?|segment|filter|page-link|pagination|list-group)\b/;
const CONTROL =
  "[aria-expanded], [aria-pressed], [aria-selected], [aria-current], [aria-haspopup], [role]:not([role=button])";
const LONGEST_GRADIENT = 600;

/** The painted elements of the last snapshot that had settings, for scripts that go on from it. @type {Entry[]} */
export const painted = [];

/** @param {CSSStyleDeclaration} style */
export const gradientOf = ({ backgroundImage: image }) =>
  /gradient\(/.test(image) && !/url\(/.test(image) && image.length < LONGEST_GRADIENT ? withHex(image) : "";
/** @param {CSSStyleDeclaration} style */
const isFramed = (style) => style.borderTopWidth !== "0px" && style.borderLeftWidth !== "0px";

/** @param {Entry} entry */
function isButton(entry) {
  const { element, tag, names, style, box, fill } = entry;
  // A tall one with parts is a tile. With a mere label it is a button at any size.
  if (box.height > 100 && native(element).childElementCount) return false;
  if (tag === "button" || (tag === "input" && /^(submit|button|reset)$/.test(element.type))) return true;
  if (attribute(element, "role") === "button" || (/^(a|label|span)$/.test(tag) && BUTTON_NAME.test(names))) return true;
  if (tag !== "a" || box.width >= 420 || box.height > 100 || /active|current/.test(names)) return false;
  // One that has lost its padding is still a box around a label.
  if (parseFloat(style.paddingLeft) < 8 && (style.display === "inline" || !ownWords(entry))) return false;
  return Boolean(fill || isFramed(style) || (gradientOf(style) && style.backgroundClip !== "text"));
}

/** @param {Entry} entry */
function ownWords({ element, tag, style }) {
  if (tag === "input") return /^(submit|button|reset)$/.test(element.type) ? element.value : "";
  const runs = tag === "textarea" ? [] : textNodesOf(element).map((node) => node.data);
  const words = runs.join("").replace(/\s+/g, " ").trim();
  return !words || parseFloat(style.fontSize) < 1 || parseFloat(style.textIndent) < -500 ? "" : words;
}

/** Turned or skewed, with its ancestors. A quarter turn is no tilt. @param {Entry} entry */
function tiltOf({ element, style: { transform, rotate }, parent }) {
  if (transform === "none" && rotate === "none") return parent?.tilt;
  const { a, b, c, d } = new DOMMatrix(transform).rotate(/^[-\d.]+deg$/.test(rotate) ? parseFloat(rotate) : 0);
  const angles = [Math.atan2(b, a), Math.atan2(-c, d)].map((each) => (((each * 180) / Math.PI + 405) % 90) - 45);
  const own = round(Math.abs(angles[0]) > Math.abs(angles[1]) ? angles[0] : angles[1]);
  const property = rotate === "none" ? "transform" : "rotate";
  return own ? { degrees: own + (parent?.tilt?.degrees ?? 0), node: idOf(element), property } : parent?.tilt;
}

/** @param {Entry} entry */
function roleOf(entry) {
  const { element, tag, style, box, fill, button, names, words, parent } = entry;
  const isBoxed = () => fill || isFramed(style) || spellShadow(style.boxShadow) || gradientOf(style);
  if (entry.inConsent || entry.inCode || /^(html|body)$/.test(tag)) return "";
  if (button === entry && box.height >= 60 && native(element).childElementCount > 1) return isBoxed() ? "card" : "";
  if (button) {
    const isControl = () =>
      matches(element, CONTROL) || parent?.tag === "label" || CONTROL_NAME.test(`${names} ${parent?.names}`);
    const isWorded = () => /\p{L}.*\p{L}/su.test(words || native(element).innerText);
    return button === entry && isBoxed() && !isControl() && isWorded() ? "button" : "";
  }
  if (
    /^(select|textarea)$/.test(tag) ||
    (tag === "input" && !/checkbox|radio|range|color|file|image/.test(element.type))
  )
    return isBoxed() || borderOf(style).length ? "field" : "";
  if (box.width > innerWidth / 2) {
    if (entry.inFooter && !parent?.inFooter) return "footer";
    if (entry.inHeader && !parent?.inHeader && box.y < 100 && box.height < 240) return "header";
  }
  const isCardSized = box.width >= 140 && box.height >= 60 && box.width < innerWidth - 8 && !/^t[dhr]/.test(tag);
  if (isCardSized && !words && !entry.heading && isBoxed()) return "card";
  if (!words) return "";
  if (entry.heading) return entry.heading;
  if (entry.inNav || entry.inFooter) return "";
  if (entry.inLink) return tag === "a" && style.display === "inline" && !entry.inHeader ? "link" : "";
  return parseFloat(style.fontSize) >= 28 ? "display" : tag === "p" || words.length >= 40 ? "body" : "";
}

/** The declarations that would draw it again. @param {{ style: CSSStyleDeclaration, rect: DOMRect }} found */
export function lookOf({ style, rect }) {
  const size = parseFloat(style.fontSize) || 1;
  const [border, , , side] = borderOf(style);
  // A gradient may also paint letters, or draw a small arrow.
  const isFilling = style.backgroundClip !== "text" && !/px/.test(style.backgroundSize);
  return {
    "font-size": `${round(size)}px`,
    "font-weight": String(Math.round(+style.fontWeight)),
    "font-style": style.fontStyle === "normal" ? "normal" : "italic",
    "line-height": style.lineHeight === "normal" ? "normal" : String(round(parseFloat(style.lineHeight) / size)),
    "letter-spacing": style.letterSpacing === "normal" ? "normal" : `${round(parseFloat(style.letterSpacing) || 0)}px`,
    "text-transform": style.textTransform,
    "text-decoration-line": style.textDecorationLine,
    "text-shadow": spellShadow(style.textShadow) || "none",
    color: hex(style.webkitTextFillColor) || "transparent",
    "background-color": hex(style.backgroundColor) || "transparent",
    "background-image": (isFilling && gradientOf(style)) || "none",
    [border && !isFramed(style) ? `border-${side}` : "border"]: border ?? "none",
    "border-radius": radiusOf(style, Math.min(rect.width, rect.height)) || "0px",
    "box-shadow": spellShadow(style.boxShadow) || "none",
    padding: style.padding.replace(/[\d.]+(?=px)/g, (length) => String(round(+length))),
  };
}

/**
 * The element's entry, which its children need, and its setting if it is painted. Null if nothing in it counts.
 * @param {import("../lib/walk.js").Rendered} found @param {Entry | undefined} parent @param {string[]} ignore
 */
export function settle(found, parent, ignore) {
  const { element, tag, style, rect } = found;
  const box = { x: rect.x + scrollX, y: rect.y + scrollY, width: rect.width, height: rect.height };
  const [flat, isRoot] = [box.width <= 1 || box.height <= 1, tag === "html" || tag === "body"];
  const isShut = flat && !isRoot && style.overflow !== "visible" && style.display !== "contents";
  if (isShut || ignore.some((selector) => matches(element, selector))) return null;
  const names = `${attribute(element, "class") ?? ""} ${attribute(element, "id") ?? ""}`.toLowerCase();
  const role = attribute(element, "role");
  /** @param {RegExp} pattern */
  const isNamed = (pattern) => !isRoot && pattern.test(names);
  const isFooter = tag === "footer" || role === "contentinfo" || isNamed(/(^|\s)(site-)?footer(\s|$)/);
  const isHeader = /^(header|nav|aside)$/.test(tag) || role === "banner";
  /** @type {Entry} */
  const entry = {
    ...found,
    box,
    names,
    parent,
    button: parent?.button,
    heading: /^h[1-6]$/.test(tag) ? tag : parent?.heading,
    inLink: parent?.inLink || tag === "a",
    inCode: parent?.inCode || /^(code|pre|kbd|samp)$/.test(tag),
    inNav: parent?.inNav || tag === "nav" || role === "navigation",
    inHeader: parent?.inHeader || isHeader || isNamed(/(^|\s)(sidebar|header|navbar)(\s|$)/),
    inFooter: parent?.inFooter || (isFooter && !native(element).closest("article, blockquote, li, .card")),
    inConsent: parent?.inConsent || isNamed(/cookie-?(banner|bar|notice|consent)|consent|gdpr/),
  };
  entry.tilt = tiltOf(entry);
  const outside = box.x + box.width <= 0 || box.y + box.height <= 0 || box.x >= document.documentElement.scrollWidth;
  if (!isRoot && ((flat && tag !== "hr") || outside || !isPainted(element))) return { entry };
  entry.fill = hex(style.backgroundColor);
  if (!entry.button && isButton(entry)) entry.button = entry;
  const words = ownWords(entry);
  const stack = () => familiesOf(style.fontFamily).map((family) => family.slice(0, 80));
  entry[words && (/^[\p{Co}\s]+$/u.test(words) || isIconFont(stack()[0] ?? "")) ? "glyph" : "words"] = words;
  entry.role = roleOf(entry);
  painted.push(entry);
  const isPaintedOtherwise = () =>
    parseFloat(style.webkitTextStrokeWidth) > 0 ||
    [entry, parent, parent?.parent].some((each) => each?.style.backgroundClip.includes("text")) ||
    native(element).closest("[aria-hidden=true]") !== null;
  const textBox = entry.words ? ownText(found).text_box : null;
  const setting = {
    role: entry.role,
    words: entry.words?.slice(0, 200) ?? "",
    text_box: textBox,
    is_covered: !!textBox && !!entry.role && isUnderBar(entry, textBox),
    misfit: misfitOf(entry),
    is_ornament: !!entry.words && isPaintedOtherwise(),
    is_placed: /absolute|fixed/.test(style.position),
    is_window:
      style.overflow !== "visible" &&
      !isRoot &&
      (/auto|scroll/.test(style.overflow) || style.webkitLineClamp !== "none" || style.textOverflow === "ellipsis"),
    tilt: entry.tilt,
    pull: ["margin-top", "margin-bottom"]
      .map((name) => [name, style.getPropertyValue(name)])
      .find(([, value]) => value[0] === "-"),
    ...(entry.role && { stack: stack().slice(0, 12), look: lookOf(found) }),
  };
  return { entry, setting };
}
