import { rgba } from "../lib/color.js";
import {
  attribute,
  boxOf,
  elements,
  isPainted,
  isValidSelector,
  matches,
  parentOf,
  select,
  shadowOf,
  tagOf,
  textNodesOf,
} from "../lib/dom.js";

const SIDE = 96;
const EDGES = ["Top", "Right", "Bottom", "Left"];
const HINTS = ["class", "id", "aria-label", "aria-roledescription", "placeholder", "name", "alt", "data-testid"];

/** @type {Element[]} */
export const perceived = [];

/**
 * What a person would see of each element under `scope`: its box, paint, type and role. Parents come first.
 * @param {{ scope: string | null, selectors: string[], ignore: string[], most: number }} request
 */
export default function perceive({ scope, selectors, ignore, most }) {
  const invalid = [scope, ...selectors].find((each) => each && !isValidSelector(each));
  if (invalid) return { invalid };
  const hasArea = (element) => boxOf(element).width * boxOf(element).height > 0;
  const root = scope
    ? [...elements()].find((each) => matches(each, scope) && isPainted(each) && hasArea(each))
    : document.documentElement;

  const pen = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE }).getContext("2d", {
    willReadFrequently: true,
  });
  const widthIn = (stack, text) => {
    pen.font = `80px ${stack}`;
    return pen.measureText(text).width;
  };
  // A face is classed by its glyphs, since its name and its fallbacks may say anything: a serif T has a foot.
  function classOf(stack) {
    if (Math.abs(widthIn(stack, "iiii") - widthIn(stack, "mmmm")) < 1) return "monospace";
    pen.clearRect(0, 0, SIDE, SIDE);
    pen.fillText("T", 8, 80);
    const inkAt = (y) => pen.getImageData(0, y, SIDE, 1).data.filter((alpha, at) => at % 4 === 3 && alpha > 90).length;
    return Math.max(inkAt(78), inkAt(79)) > 1.5 * inkAt(58) ? "serif" : "sans-serif";
  }
  const faces = new Map();
  function faceOf(stack) {
    if (!faces.has(stack)) {
      const isThere = (name) => widthIn(`${name}, monospace`, "Harbor") === widthIn(`${name}, serif`, "Harbor");
      const name = stack.split(",").find(isThere) ?? "";
      faces.set(stack, { face: name.trim().replaceAll('"', "").slice(0, 80), family: classOf(stack) });
    }
    return faces.get(stack);
  }

  /** The reach and opacity of the strongest outer shadow. */
  function shadowIn(style) {
    const layers = style.boxShadow === "none" ? [] : style.boxShadow.split(/,(?![^(]*\))/);
    const outer = layers
      .filter((layer) => !layer.includes("inset"))
      .map((layer) => {
        const [x, y, blur] = layer
          .replace(/\(.*\)/, "")
          .match(/-?[\d.]+(?=px)/g)
          .map(Number);
        return [Math.max(Math.abs(x), Math.abs(y)) + blur, rgba(/[a-z]+\(.*\)/.exec(layer)?.[0] ?? style.color)[3]];
      });
    return outer.filter(([reach, alpha]) => reach && alpha).sort((a, b) => b[0] * b[1] - a[0] * a[1])[0] ?? [0, 0];
  }

  const range = document.createRange();
  function ownText(element) {
    const runs = textNodesOf(element).filter((node) => node.data.trim());
    const isPushed = matches(element, "input[type=submit], input[type=button], input[type=reset]");
    if (!runs.length) return { text: isPushed ? element.value : "", text_box: null };
    range.setStartBefore(runs[0]);
    range.setEndAfter(runs.at(-1));
    const { x, y, width, height } = range.getBoundingClientRect();
    const text = runs
      .map((node) => node.data)
      .join(" ")
      .replace(/\s+/g, " ")
      .trim();
    if (width < 2 || x + width + scrollX < 0) return { text: "", text_box: null };
    return { text: text.slice(0, 400), text_box: { x: x + scrollX, y: y + scrollY, width, height } };
  }

  const pseudoText = (element) =>
    ["::before", "::after"].map((part) => /^"(.*?)"/.exec(getComputedStyle(element, part).content)?.[1] ?? "").join("");
  const pathOf = (element) => /^http.*?\/\/[^/]*([^?#]*)/.exec(matches(element, "img") ? element.src : "")?.[1] ?? "";
  function described(element, style, box) {
    const px = (name) => parseFloat(style[name]) || 0;
    const borders = EDGES.map((edge) => (rgba(style[`border${edge}Color`])[3] ? px(`border${edge}Width`) : 0));
    const corner = Math.max(px("borderTopLeftRadius"), px("borderBottomRightRadius"));
    const isClipped = style.backgroundClip === "text";
    return {
      ...ownText(element),
      ...faceOf(style.fontFamily),
      box,
      tag: tagOf(element),
      role: attribute(element, "role") ?? "",
      type: matches(element, "input") ? element.type : "",
      hints: [...HINTS.map((name) => attribute(element, name) ?? ""), pathOf(element)].join(" ").trim().slice(0, 200),
      marks: box.height < 80 ? pseudoText(element).slice(0, 8) : "",
      selected: selectors.filter((selector) => matches(element, selector)),
      display: style.display,
      sticky: /fixed|sticky/.test(style.position),
      pointer: style.cursor === "pointer",
      fill: isClipped ? [0, 0, 0, 0] : rgba(style.backgroundColor),
      backing: isClipped ? "" : (["url", "gradient"].find((kind) => style.backgroundImage.includes(kind)) ?? ""),
      tiled: /auto[^,]*$/.test(style.backgroundSize) && /(^|, )repeat[^,]*$/.test(style.backgroundRepeat),
      ink: rgba(style.color),
      size: px("fontSize"),
      weight: px("fontWeight"),
      leading: px("lineHeight") / px("fontSize") || 1.2,
      tracking: px("letterSpacing") / px("fontSize") || 0,
      href: (attribute(element, "href") ?? "").slice(0, 100),
      current: ["aria-current", "aria-selected"].some(
        (name) => !["false", null].includes(attribute(element, name) ?? null),
      ),
      italic: style.fontStyle !== "normal",
      transform: style.textTransform,
      underline: style.textDecorationLine.includes("underline"),
      align: style.textAlign,
      padding: EDGES.map((edge) => px(`padding${edge}`)),
      borders,
      border_color: rgba(style[`border${EDGES[Math.max(0, borders.findIndex(Boolean))]}Color`]),
      radius: style.borderTopLeftRadius.includes("%") ? (corner / 100) * Math.min(box.width, box.height) : corner,
      shadow: shadowIn(style),
    };
  }

  const childrenOf = (element) =>
    element instanceof HTMLSlotElement && element.assignedElements().length
      ? element.assignedElements()
      : select(shadowOf(element) ?? element, shadowOf(element) ? ":host > *" : ":scope > *");
  const nodes = [];
  perceived.length = 0;
  function visit(element, parent) {
    const style = getComputedStyle(element);
    if (nodes.length >= most || style.display === "none" || ignore.some((each) => matches(element, each))) return;
    const box = boxOf(element);
    // A styled checkbox or radio button hides the real one.
    const isStoodFor = matches(element, "input[type=checkbox], input[type=radio]");
    const isShut =
      (box.width < 2 || box.height < 2) && style.overflow !== "visible" && !matches(element, "hr, html, body");
    const isAway = box.width > 0 && (box.x + box.width <= 0 || box.x >= document.documentElement.scrollWidth);
    if (!isStoodFor && (isShut || isAway || style.opacity === "0" || style.clip === "rect(0px, 0px, 0px, 0px)")) return;
    if (element === root || isStoodFor || (isPainted(element) && box.width > 0 && box.height > 0)) {
      nodes.push({ ...described(element, style, box), parent });
      parent = perceived.push(element) - 1;
    }
    if (!matches(element, "svg, select, video")) for (const child of childrenOf(element)) visit(child, parent);
  }
  if (root) visit(root, null);

  const behind = [];
  for (let above = root && parentOf(root); above; above = parentOf(above)) {
    behind.unshift(rgba(getComputedStyle(above).backgroundColor));
  }
  return { nodes, behind, height: document.documentElement.scrollHeight };
}
