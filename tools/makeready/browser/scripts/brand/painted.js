import { attribute, boxOf, isPainted, textNodesOf } from "../lib/dom.js";
import { walk } from "../lib/walk.js";
import { isIgnored, reading } from "./reading.js";
import { familiesOf, hex, isIconFont } from "./values.js";

const MOST_ELEMENTS = 6000;
const BUTTON_NAME = /(^|[\s_-])(btn|button|cta)(\s|$)/;

/**
 * Lists the painted elements as `reading.painted`, each with its style, box, words and setting.
 * Returns whether the list was cut short.
 * @param {{ ignore: string[] }} request
 */
export default function listPainted({ ignore }) {
  const width = document.documentElement.scrollWidth;
  /** @type {import("./reading.js").Entry[]} */
  const painted = [];
  reading.painted = painted;

  function isButton({ element, tag, names, style, box }) {
    if (box.height > 100) return false;
    if (tag === "button" || (tag === "input" && /^(submit|button|reset)$/.test(element.type))) return true;
    if (attribute(element, "role") === "button" || (/^(a|label|span)$/.test(tag) && BUTTON_NAME.test(names)))
      return true;
    const boxed = hex(style.backgroundColor) || (style.borderTopWidth !== "0px" && style.borderLeftWidth !== "0px");
    return (
      tag === "a" &&
      Boolean(boxed) &&
      parseFloat(style.paddingLeft) >= 8 &&
      box.width < 420 &&
      !/active|current/.test(names)
    );
  }
  function ownWords({ element, tag, style }) {
    if (parseFloat(style.fontSize) < 1 || parseFloat(style.textIndent) < -500) return "";
    if (tag === "input") return /^(submit|button|reset)$/.test(element.type) ? element.value : "";
    if (tag === "textarea") return "";
    return textNodesOf(element)
      .map((node) => node.data)
      .join("")
      .replace(/\s+/g, " ")
      .trim();
  }

  /** @param {import("../lib/walk.js").Rendered} found @param {import("./reading.js").Entry | null} parent */
  function enter({ element, tag, style }, parent) {
    if (painted.length >= MOST_ELEMENTS || tag === "head" || isIgnored(element, ignore)) return false;
    const box = boxOf(element);
    const names = `${attribute(element, "class") ?? ""} ${attribute(element, "id") ?? ""}`.toLowerCase();
    const role = attribute(element, "role");
    /** @type {import("./reading.js").Entry} */
    const entry = { element, tag, style, box, names, parent };
    const flat = box.width <= 1 || box.height <= 1;
    const isRoot = tag === "html" || tag === "body";
    if (flat && !isRoot && style.overflow !== "visible" && style.display !== "contents") return false;
    entry.heading = /^h[1-6]$/.test(tag) ? tag : parent?.heading;
    entry.inLink = tag === "a" || parent?.inLink;
    entry.inCode = /^(code|pre|kbd|samp)$/.test(tag) || parent?.inCode;
    entry.inNav = tag === "nav" || role === "navigation" || parent?.inNav;
    entry.inHeader =
      /^(header|nav|aside)$/.test(tag) ||
      role === "banner" ||
      (!isRoot && /(^|\s)(sidebar|header|navbar)(\s|$)/.test(names)) ||
      parent?.inHeader;
    entry.inConsent = (!isRoot && /cookie-?(banner|bar|notice|consent)|consent|gdpr/.test(names)) || parent?.inConsent;
    entry.button = parent?.button;
    const outside = box.x + box.width <= 0 || box.y + box.height <= 0 || box.x >= width;
    if (!isRoot && ((flat && tag !== "hr") || outside || !isPainted(element))) return entry;
    if (!entry.button && isButton(entry)) entry.button = entry;
    entry.fill = hex(style.backgroundColor);
    const words = ownWords(entry);
    const isGlyph = words && (/^[\p{Co}\s]+$/u.test(words) || isIconFont(familiesOf(style.fontFamily)[0] ?? ""));
    entry[isGlyph ? "glyph" : "words"] = words;
    painted.push(entry);
    return entry;
  }
  walk(document.documentElement, enter);
  return painted.length >= MOST_ELEMENTS;
}
