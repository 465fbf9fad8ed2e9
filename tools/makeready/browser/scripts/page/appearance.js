// What a person would see of an element, and take it for.

import { rgba } from "../lib/color.js";
import { attribute, isPainted, lineage, matches, native, rectOf, textNodesOf } from "../lib/dom.js";
import { split } from "../lib/text.js";
import { asBox, edgesOf } from "./edges.js";
import { faceOf } from "./faces.js";

const HINTS = ["class", "id", "aria-label", "aria-roledescription", "placeholder", "name", "alt", "data-testid"];
const range = new Range();

/** @typedef {import("../lib/walk.js").Rendered} Rendered */

/** A styled checkbox or radio button hides the real one. @param {Rendered} found */
const isStoodFor = ({ element, tag }) => tag === "input" && /^(checkbox|radio)$/.test(element.type);

/** Whether neither it nor anything in it counts. @param {Rendered} found @param {string[]} ignore */
export function isOutOfSight(found, ignore) {
  const { element, tag, rect, style } = found;
  if (ignore.some((selector) => matches(element, selector))) return true;
  const isShut = (rect.width < 2 || rect.height < 2) && style.overflow !== "visible" && !/^(hr|html|body)$/.test(tag);
  const isAway =
    rect.width > 0 && (rect.right + scrollX <= 0 || rect.left + scrollX >= document.documentElement.scrollWidth);
  return !isStoodFor(found) && (isShut || isAway || style.opacity === "0" || style.clip === "rect(0px, 0px, 0px, 0px)");
}

/** @param {Rendered} found */
export const isSeen = (found) =>
  isStoodFor(found) || (isPainted(found.element) && found.rect.width > 0 && found.rect.height > 0);

/** @param {Rendered} found */
export function ownText({ element, tag }) {
  const runs = textNodesOf(element).filter((node) => node.data.trim());
  const isPushed = tag === "input" && /^(submit|button|reset)$/.test(element.type);
  if (!runs.length) return { text: isPushed ? element.value : "", text_box: null };
  range.setStartBefore(runs[0]);
  range.setEndAfter(runs.at(-1));
  const rect = range.getBoundingClientRect();
  if (rect.width < 2 || rect.right + scrollX < 0) return { text: "", text_box: null };
  const words = runs.flatMap((node) => node.data.trim().split(/\s+/));
  return { text: words.join(" ").slice(0, 400), text_box: asBox(edgesOf(rect)) };
}

/** The reach and opacity of the strongest outer shadow. @param {CSSStyleDeclaration} style */
function strongestShadow({ boxShadow }) {
  const outer = boxShadow === "none" ? [] : split(boxShadow, ",").filter((layer) => !layer.includes("inset"));
  const strengths = outer.map((layer) => {
    const [color, ...lengths] = split(layer, " ");
    const [x, y, blur] = lengths.map(parseFloat);
    return [Math.max(Math.abs(x), Math.abs(y)) + blur, rgba(color)[3]];
  });
  return strengths.filter(([reach, alpha]) => reach && alpha).sort((a, b) => b[0] * b[1] - a[0] * a[1])[0] ?? [0, 0];
}

/** Whether it stays in view on scrolling: `sticky` needs an inset, room, and the box that scrolls. @param {Rendered} found */
function staysInView({ element, rect, style }) {
  if (style.position !== "sticky" || style.insetBlock === "auto") return style.position === "fixed";
  const above = [...lineage(element)].slice(1);
  const page = document.documentElement;
  const reach = (each) => native(each).scrollHeight - native(each).clientHeight;
  const clips = (each) => !/visible|clip/.test(getComputedStyle(each).overflowY);
  // The body's overflow is the page's, unless the root has its own.
  const scroller = above.find((each) => clips(each) && (each !== document.body || clips(page))) ?? page;
  const holder = above.find((each) => !/^(contents|table-.*)$/.test(getComputedStyle(each).display)) ?? page;
  // Only the room on the side to which it moves is of use.
  const travel = style.top === "auto" ? rect.top - rectOf(holder).top : rectOf(holder).bottom - rect.bottom;
  const room = holder === scroller ? Infinity : travel;
  const isCarriedOff = (reach(scroller) < 1 && reach(page) > 0) || (holder !== scroller && reach(holder) > innerHeight);
  return !isCarriedOff && room >= Math.min(reach(scroller) / 2, 100);
}

/** @param {Element} element */
const marksOf = (element) =>
  ["::before", "::after"].map((part) => /^"(.*?)"/.exec(getComputedStyle(element, part).content)?.[1] ?? "").join("");

/** @param {Rendered} found @param {string[]} selectors */
export function appearanceOf(found, selectors) {
  const { element, tag, rect, style } = found;
  /** @param {string} name */
  const number = (name) => parseFloat(style.getPropertyValue(name)) || 0;
  // A table's rows take no padding, and its collapsed borders no radius.
  const isRow = /^table-(row|\w+-group)$/.test(style.display);
  const isSquare = /^table/.test(style.display) && style.borderCollapse === "collapse" && style.overflow === "visible";
  const corner = isSquare ? 0 : Math.max(number("border-top-left-radius"), number("border-bottom-right-radius"));
  const path = tag === "img" ? /^http.*?\/\/[^/]*([^?#]*)/.exec(element.src)?.[1] : "";
  const hints = [...HINTS.map((name) => attribute(element, name)), path];
  const paintsText = style.backgroundClip === "text";
  return {
    ...ownText(found),
    ...faceOf(style.fontFamily),
    role: attribute(element, "role") ?? "",
    type: tag === "input" ? element.type : "",
    hints: hints.join(" ").trim().slice(0, 200),
    href: (attribute(element, "href") ?? "").slice(0, 100),
    current: ["aria-current", "aria-selected"].some((name) => (attribute(element, name) ?? "false") !== "false"),
    marks: rect.height < 80 ? marksOf(element).slice(0, 8) : "",
    selected: selectors.filter((selector) => matches(element, selector)),
    sticky: staysInView(found),
    pointer: style.cursor === "pointer",
    fill: rgba(paintsText ? "transparent" : style.backgroundColor),
    backing: paintsText ? "" : (["url", "gradient"].find((kind) => style.backgroundImage.includes(kind)) ?? ""),
    tiled: /auto[^,]*$/.test(style.backgroundSize) && /(^|, )repeat[^,]*$/.test(style.backgroundRepeat),
    ink: rgba(style.color),
    leading: number("line-height") / (number("font-size") || Infinity) || 1.2,
    underline: style.textDecorationLine.includes("underline") && rgba(style.textDecorationColor)[3] > 0,
    padding: ["top", "right", "bottom", "left"].map((side) => (isRow ? 0 : number(`padding-${side}`))),
    radius: style.borderTopLeftRadius.includes("%") ? (corner / 100) * Math.min(rect.width, rect.height) : corner,
    shadow: strongestShadow(style),
  };
}
