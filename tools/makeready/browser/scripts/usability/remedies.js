// The edits that an author would reach for when a layout does not fit, the least drastic first.

import { attribute, kindOf, native } from "../lib/dom.js";
import { outwards } from "./layout.js";

const NEAREST = 5;
const MOST_INSIDE = 4;

/**
 * @typedef {import("./layout.js").Laid} Laid
 * @typedef {{ box: Laid, style: Record<string, string>, isFluid?: boolean }} Remedy One that `isFluid` does nothing where there is room.
 */

/** @param {import("./faults.js").Fault} fault @param {import("./layout.js").Layout} layout @returns {Remedy[]} */
export function remediesFor(fault, { boxes, lines, width }) {
  const children = Map.groupBy(boxes, (box) => box.parent);
  const inside = boxes.filter((box) => box !== fault.box && [...outwards(box)].includes(fault.box));
  // What holds a box wide lies in it, and is about as wide or reaches as far.
  const isHolding = ({ rect }) => rect.width > 0.6 * fault.box.rect.width || rect.right > width;
  const holding = [...Map.groupBy(inside.filter(isHolding), (box) => kindOf(box.element)).values()];
  const around = [fault.box, fault.other].flatMap((box) => [...outwards(box)].slice(0, NEAREST));
  const near = [...new Set([...around, ...holding.slice(0, 2 * MOST_INSIDE).map(([first]) => first)])];
  const hasText = (box) => lines.some((line) => [...outwards(line.box)].includes(box));
  const context = { fault, width, hasText, childrenOf: (box) => children.get(box) ?? [] };
  return KINDS.flatMap((kind) => near.flatMap((box) => (box.parent ? kind(box, context) || [] : [])));
}

/** As the cascade has it, before layout turns it into pixels. @param {Laid} box @param {string} property */
const stated = (box, property) => String(native(box.element).computedStyleMap().get(property));
const isRow = ({ style }) => style.display.includes("flex") && style.flexDirection.startsWith("row");
const isSideways = ({ fault }) => fault.kind === "overflow" || fault.edges.right > fault.other?.rect.right;
const columnsOf = ({ style }) => (style.display.includes("grid") ? style.gridTemplateColumns.split(" ").length : 0);

/**
 * @type {((box: Laid, context: {
 *   fault: import("./faults.js").Fault, width: number, hasText: (box: Laid) => boolean, childrenOf: (box: Laid) => Laid[],
 * }) => Remedy | Remedy[] | false)[]}
 */
const KINDS = [
  (box, context) =>
    box.position === "absolute" &&
    context.fault.kind === "overflow" &&
    !context.hasText(box) &&
    !attribute(box.element, "alt") && {
      box: [...outwards(box.parent)].find((each) => each.position !== "static" || each.tag === "body"),
      style: { "overflow-x": "clip" },
      isFluid: true,
    },
  (box, context) =>
    isRow(box) &&
    box.style.flexWrap === "nowrap" &&
    context.childrenOf(box).length > 1 && { box, style: { "flex-wrap": "wrap" }, isFluid: true },
  (box) =>
    /^(table|pre)$/.test(box.tag) && {
      box,
      style: { ...(box.tag === "table" && { display: "block" }), "overflow-x": "auto" },
      isFluid: box.tag === "pre",
    },
  (box) =>
    box.rect.width > box.parent.rect.width - parseFloat(box.parent.style.paddingLeft) &&
    (stated(box, "width") !== "auto" || !!box.element.currentSrc) && {
      box,
      style: {
        "max-width": "100%",
        ...(box.element.currentSrc && box.style.objectFit === "fill" && { height: "auto" }),
        ...(box.style.boxSizing === "content-box" &&
          parseFloat(box.style.paddingLeft) > 0 && { "box-sizing": "border-box" }),
      },
      isFluid: true,
    },
  (box) => parseFloat(box.style.minWidth) > 0 && { box, style: { "min-width": "0" } },
  (box) =>
    columnsOf(box) > 1 &&
    [2, 1]
      .filter((count) => count === 1 || columnsOf(box) > 3)
      .map((count) => ({ box, style: { "grid-template-columns": count > 1 ? "repeat(2, 1fr)" : "1fr" } })),
  (box) => columnsOf(box) === 1 && { box, style: { "grid-template-columns": "minmax(0, 1fr)" } },
  (box) =>
    box.style.whiteSpace === "nowrap" &&
    box.parent.style.whiteSpace !== "nowrap" && { box, style: { "white-space": "normal" } },
  (box, context) =>
    !isSideways(context) &&
    ["height", "max-height"]
      .filter((name) => /\d/.test(stated(box, name)) && context.hasText(box))
      .map((name) => ({ box, style: { [name]: name === "height" ? "auto" : "none" } })),
  (box, { fault }) =>
    fault.kind === "overlap" &&
    parseFloat(box.style.lineHeight) < 0.9 * parseFloat(box.style.fontSize) && { box, style: { "line-height": "1.1" } },
  (box, context) => isRow(box) && context.childrenOf(box).length > 1 && { box, style: { "flex-direction": "column" } },
  (box, context) => box.position === "absolute" && context.hasText(box) && { box, style: { position: "static" } },
  (box, { width }) =>
    ["padding", "margin"]
      .filter((name) => parseFloat(box.style.getPropertyValue(`${name}-left`)) > Math.max(24, 0.08 * width))
      .filter((name) => stated(box, `${name}-left`) !== "auto")
      .map((name) => ({ box, style: { [`${name}-left`]: "16px", [`${name}-right`]: "16px" } })),
  (box, { width, fault }) =>
    box === fault.box &&
    parseFloat(box.style.fontSize) >= 30 &&
    [0.85, 0.7, 0.55, 0.4].map((share) => {
      const size = parseFloat(box.style.fontSize);
      return {
        box,
        style: { "font-size": `min(${size}px, ${Math.floor((100 * share * size) / width)}vw)` },
        isFluid: true,
      };
    }),
  (box) => isRow(box.parent) && box.style.flexShrink === "0" && { box, style: { "flex-shrink": "1" }, isFluid: true },
  (box) => isRow(box.parent) && box.style.minWidth === "auto" && { box, style: { "min-width": "0" }, isFluid: true },
  (box) => /\dpx/.test(stated(box, "width")) && { box, style: { width: "auto" } },
  (box, { fault }) =>
    box === fault.box &&
    /\S{20}/.test(native(box.element).textContent) && { box, style: { "overflow-wrap": "anywhere" }, isFluid: true },
];
