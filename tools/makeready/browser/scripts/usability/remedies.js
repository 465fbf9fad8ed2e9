// The edits that an author would reach for when a layout does not fit, the least drastic first.

import { attribute, kindOf, native } from "../lib/dom.js";
import { outwards } from "../page/layout.js";

const SIDEWAYS = ["padding-left", "padding-right", "margin-left", "margin-right", "column-gap"];
const NEAREST = 5;
const MOST_INSIDE = 8;
// In pixels: a side margin that is a desktop's, and the sizes between which a headline may shrink.
const WIDE_MARGIN = 48;
const [LARGE_TYPE, SMALLEST_HEADLINE] = [40, 32];

/**
 * @typedef {import("../page/layout.js").Laid} Laid
 * @typedef {{ box: Laid, style: Record<string, string>, isFluid?: boolean, also?: Remedy[], alone?: boolean }} Remedy
 *   One that `isFluid` does nothing where there is room. Unless it is for its box `alone`, it is for all that are like it.
 * @typedef {{
 *   fault: import("./faults.js").Fault, width: number, home: number,
 *   hasText: (box: Laid) => boolean, childrenOf: (box: Laid) => Laid[],
 * }} Context `home` is the width that the page was designed at.
 * @typedef {(box: Laid, context: Context) => Remedy | Remedy[] | false} Kind
 */

/** @param {Context["fault"]} fault @param {import("../page/layout.js").Layout} layout @param {number} home @returns {Remedy[]} */
export function remediesFor(fault, { boxes, lines, width }, home) {
  const children = Map.groupBy(boxes, (box) => box.parent);
  const inside = boxes.filter((box) => box !== fault.box && [...outwards(box)].includes(fault.box));
  // What holds a box wide lies in it, and is about as wide or reaches as far.
  const isHolding = ({ rect }) => rect.width > 0.6 * fault.box.rect.width || rect.right > width;
  const beside = isRow(fault.box.parent ?? fault.box) ? (children.get(fault.box.parent) ?? []) : [];
  const holding = [...Map.groupBy([...beside, ...inside.filter(isHolding)], (box) => kindOf(box.element)).values()];
  const around = [fault.box, fault.other].flatMap((box) => [...outwards(box)].slice(0, NEAREST));
  const near = [...new Set([...around, ...holding.slice(0, MOST_INSIDE).map(([first]) => first)])];
  const worded = new Set(lines.flatMap((line) => [...outwards(line.box)]));
  const context = {
    fault,
    width,
    home,
    hasText: (box) => worded.has(box),
    childrenOf: (box) => children.get(box) ?? [],
  };
  return KINDS.flatMap((kind) => near.flatMap((box) => (box.parent ? kind(box, context) || [] : [])));
}

/** As the cascade has it, before layout turns it into pixels. @param {Laid} box @param {string} property */
const stated = (box, property) => String(native(box.element).computedStyleMap().get(property));
/** Zero unless it is stated in pixels. @param {Laid} box @param {string} property */
const fixed = (box, property) => +(/^([\d.]+)px$/.exec(stated(box, property))?.[1] ?? 0);
/** @param {Laid} box */
const isRow = ({ style }) => style.display.includes("flex") && style.flexDirection.startsWith("row");
/** A length as the share of the window that it has in the design. */
const inShareOf = (pixels, home) => `${Math.ceil((1000 * pixels) / home) / 10}vw`;
/** What takes more rows needs its box to grow. @param {Laid} box @param {Record<string, string>} style */
const growing = (box, style) => ({ box, style: { ...style, ...(fixed(box, "height") && { height: "auto" }) } });

/** A line on a column's left means nothing once the columns are stacked. @param {Laid[]} columns @returns {Remedy[]} */
const undivided = (columns) =>
  columns
    .filter(
      ({ style }) =>
        style.borderLeftWidth !== "0px" &&
        [style.borderRightWidth, style.borderTopWidth].every((each) => each === "0px"),
    )
    .map((box) => ({ box, style: { "border-left-width": "0", "padding-left": "0" }, alone: true }));

/** @type {Kind} */
function clipOrnament(box, { fault, hasText }) {
  if (box.position !== "absolute" || fault.kind !== "overflow" || hasText(box) || attribute(box.element, "alt"))
    return false;
  const holder = [...outwards(box.parent)].find((each) => each.position !== "static" || each.tag === "body");
  return { box: holder, style: { "overflow-x": "clip" }, isFluid: true };
}

/** @type {Kind} */
function scaleMargins(box, { width, home, childrenOf }) {
  /** @param {Laid} each @returns {Remedy[]} */
  function scaled(each) {
    const wide = SIDEWAYS.filter((name) => fixed(each, name) >= WIDE_MARGIN && width < home);
    const values = wide.map((name) => [name, `min(${fixed(each, name)}px, ${inShareOf(fixed(each, name), home)})`]);
    return wide.length ? [{ box: each, style: Object.fromEntries(values), isFluid: true, alone: true }] : [];
  }
  // A row has its room in all its parts, and each by itself gives too little.
  const [first, ...also] = [box, ...(/flex|grid/.test(box.style.display) ? childrenOf(box) : [])].flatMap(scaled);
  return !!first && { ...first, also };
}

/** @type {Kind} */
function scaleHeadline(box, { fault, width, home }) {
  const size = parseFloat(box.style.fontSize);
  if (box !== fault.box || size < SMALLEST_HEADLINE) return false;
  // A line height in pixels would stay as it is.
  const leading = fixed(box, "line-height") && { "line-height": `${+(fixed(box, "line-height") / size).toFixed(4)}` };
  const values = [0.85, 0.7, 0.55].map((share) => `min(${size}px, ${Math.floor((100 * share * size) / width)}vw)`);
  if (size > LARGE_TYPE) values.unshift(`clamp(${SMALLEST_HEADLINE}px, ${inShareOf(size, home)}, ${size}px)`);
  return values.map((value) => ({ box, style: { "font-size": value, ...leading }, isFluid: true }));
}

/** @type {Kind} */
function wrapRow(box, { childrenOf, hasText }) {
  // An icon belongs beside its words.
  if (childrenOf(box).length === 2 && childrenOf(box).some((each) => each.tag === "svg" && !hasText(each)))
    return false;
  if (!isRow(box) || box.style.flexWrap !== "nowrap" || childrenOf(box).length < 2) return false;
  const gap = !parseFloat(box.style.rowGap) && { "row-gap": "12px" };
  return { ...growing(box, { "flex-wrap": "wrap", ...gap }), isFluid: !fixed(box, "height") };
}

/** @type {Kind} */
function scrollInside(box) {
  const style = { ...(box.tag === "table" && { display: "block" }), "overflow-x": "auto" };
  return /^(table|pre)$/.test(box.tag) && { box, style, isFluid: box.tag === "pre" };
}

/** @type {Kind} */
function fitToParent(box) {
  const { style, element, rect, parent } = box;
  const room = parent.rect.width - parseFloat(parent.style.paddingLeft) - parseFloat(parent.style.paddingRight);
  if (rect.width <= room || (stated(box, "width") === "auto" && !element.currentSrc)) return false;
  const keepsShape = element.currentSrc && style.objectFit === "fill" && { height: "auto" };
  const withPadding = style.boxSizing === "content-box" &&
    parseFloat(style.paddingLeft) && { "box-sizing": "border-box" };
  return { box, style: { "max-width": "100%", ...keepsShape, ...withPadding }, isFluid: !withPadding };
}

/** @type {Kind} */
function fewerColumns(box, { childrenOf }) {
  const count = box.style.display.includes("grid") ? box.style.gridTemplateColumns.split(" ").length : 0;
  const counts = [...new Set([count, count > 3 ? 2 : 1, 1])].filter((each) => each > 0 && count > 0);
  const tracks = (each) => (each > 1 ? `repeat(${each}, 1fr)` : count > 1 ? "1fr" : "minmax(0, 1fr)");
  const gap = (each) => each < count && !parseFloat(box.style.rowGap) && { "row-gap": "24px" };
  return counts.map((each) => ({
    ...growing(box, { "grid-template-columns": tracks(each), ...gap(each) }),
    also: each === 1 ? undivided(childrenOf(box)) : [],
  }));
}

/** @type {Kind} */
function freeHeight(box, { fault, hasText }) {
  const names = ["height", "max-height"].filter((name) => /\d/.test(stated(box, name)));
  const remedies = names.map((name) => ({ box, style: { [name]: name === "height" ? "auto" : "none" } }));
  return fault.kind !== "overflow" && hasText(box) && remedies;
}

/** @type {Kind[]} */
const KINDS = [
  clipOrnament,
  scaleMargins,
  scrollInside,
  fitToParent,
  wrapRow,
  (box) => fixed(box, "min-width") > 0 && { box, style: { "min-width": "0" } },
  fewerColumns,
  (box) =>
    box.style.whiteSpace === "nowrap" &&
    box.parent.style.whiteSpace !== "nowrap" && { box, style: { "white-space": "normal" } },
  freeHeight,
  (box, { fault }) =>
    fault.kind === "overlap" &&
    parseFloat(box.style.lineHeight) < 0.9 * parseFloat(box.style.fontSize) && { box, style: { "line-height": "1.1" } },
  scaleHeadline,
  (box, { childrenOf }) =>
    isRow(box) &&
    childrenOf(box).length > 1 && {
      ...growing(box, { "flex-direction": "column" }),
      also: undivided(childrenOf(box)),
    },
  (box, { hasText }) => box.position === "absolute" && hasText(box) && { box, style: { position: "static" } },
  (box, { hasText }) =>
    isRow(box.parent) && hasText(box) && box.style.flexShrink === "0" && { box, style: { "flex-shrink": "1" } },
  (box, { hasText }) =>
    isRow(box.parent) &&
    hasText(box) &&
    box.style.minWidth === "auto" && { box, style: { "min-width": "0" }, isFluid: true },
  (box, { hasText }) => hasText(box) && fixed(box, "width") > 0 && { box, style: { width: "auto" } },
  (box, { fault }) =>
    box === fault.box &&
    /\S{20}/.test(native(box.element).textContent) && { box, style: { "overflow-wrap": "anywhere" }, isFluid: true },
];
