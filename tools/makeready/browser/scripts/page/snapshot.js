import { rgba } from "../lib/color.js";
import { attribute, isPainted, parentOf, rectOf, selectAnywhere } from "../lib/dom.js";
import { idOf, scene } from "../lib/scene.js";
import { rendered, walk } from "../lib/walk.js";
import { appearanceOf, isOutOfSight, isSeen } from "./appearance.js";
import { boxModelOf } from "./box_model.js";
import { asBox, edgesOf, meet } from "./edges.js";
import { layBox, layText, newLayout } from "./layout.js";
import { markupOf } from "./markup.js";
import { painted, settle } from "./setting.js";
import { wordsOf } from "./words.js";

// What a fault pushed out of the picture is still wanted.
const REACH = 1000;
const UNCLIPPED = [-1e6, -1e6, 1e6, 1e6];
const SIDES = ["left", "top", "right", "bottom"];
const MEDIA = /^(img|svg|canvas|video|iframe|object|embed|input|select|textarea|progress|meter)$/;

/** @typedef {{ scope: string | null, selectors: string[], ignore: string[], facet: string }} Looking */
/** @typedef {ReturnType<typeof describe>} Described */

/**
 * The elements and words in and near the first `height` pixels, or everywhere. Their ids last as long as the page.
 * With `looking`, each element of the scope that can be seen has its appearance or its setting too.
 * @param {{ height: number | null, mostNodes: number, withWords: boolean, withBoxModel: boolean, mostMarkup: number, styles: string[], looking: Looking | null }} request
 */
export default function takeSnapshot({ height, mostNodes, withWords, withBoxModel, mostMarkup, styles, looking }) {
  /** @param {number[]} edges */
  const isNear = ([left, top, right, bottom]) =>
    height === null || (top < height + REACH && bottom > -REACH && left < innerWidth + REACH && right > -REACH);
  /** @type {Map<Element, Described>} */
  const described = new Map();
  /** @type {ReturnType<typeof wordsOf>} */
  const words = [];

  /** Its ancestors come first, near or not. @param {import("../lib/walk.js").Rendered} found @returns {Described} */
  function record(found) {
    const parent = parentOf(found.element);
    const own = describe(found, parent && (described.get(parent) ?? record(rendered(parent))), styles);
    if (withBoxModel) own.node.box_model = boxModelOf(found, own.node);
    described.set(found.element, own);
    return own;
  }

  const root = looking?.scope ? scopeOf(looking) : (scene.origin?.element ?? document.documentElement);
  /** @param {import("../lib/walk.js").Rendered} found @param {{ unseen: boolean, entry?: import("./setting.js").Entry } | null} above */
  function enter(found, above) {
    if (described.size >= mostNodes) return false;
    const hasBox = found.rect.width > 0 || found.rect.height > 0;
    const own = !hasBox || isNear(edgesOf(found.rect)) ? (described.get(found.element) ?? record(found)) : null;
    if (!own || !looking || above?.unseen) return { own, unseen: true };
    if (looking.facet === "setting") {
      const settled = settle(found, above?.entry, looking.ignore);
      own.node.setting = settled?.setting;
      return !!settled && { own, unseen: false, entry: settled.entry };
    }
    if (isOutOfSight(found, looking.ignore)) return { own, unseen: true };
    if (found.element === root || isSeen(found)) own.node.appearance = appearanceOf(found, looking.selectors);
    return { own, unseen: false };
  }
  if (looking?.facet === "setting") painted.length = 0;
  if (root) {
    walk(root, enter, (text, { own }) => {
      if (withWords && own?.node.shown && own.node.opacity > 0.05) words.push(...wordsOf(text, own, isNear));
    });
  }
  const { scrollHeight } = document.documentElement;
  return {
    nodes: [...described.values()].map(({ node }) => node),
    words,
    markup: mostMarkup ? markupOf(mostMarkup, height ?? Infinity) : [],
    complete: described.size < mostNodes,
    document: { x: -scrollX, y: -scrollY, width: innerWidth, height: Math.max(scrollHeight, innerHeight) },
  };
}

/**
 * The layout facet alone. It stays in the page and has no nodes, since a sweep takes it hundreds of times.
 * @param {Pick<Looking, "scope" | "ignore">} looking
 */
export function takeLayout(looking) {
  const [layout, scope] = [newLayout(), looking.scope ? scopeOf(looking) : document.documentElement];
  walk(
    document.documentElement,
    (found, /** @type {import("./layout.js").Laid} */ above) => layBox(layout, found, above, scope, looking.ignore),
    (text, box) => layText(layout, text, box),
  );
  return layout;
}

/** @param {Pick<Looking, "scope">} looking */
const scopeOf = ({ scope }) =>
  selectAnywhere(scope).find((each) => isPainted(each) && rectOf(each).width * rectOf(each).height > 0);

/**
 * @param {import("../lib/walk.js").Rendered} found
 * @param {{ node: { id: number, stack: number[], opacity: number, shown: boolean, scale: number }, innerClip: number[] } | null} above
 * @param {string[]} styles
 */
function describe({ element, tag, rect, style }, above, styles) {
  const { display, position } = style;
  const edges = edgesOf(rect);
  const clip = (!/absolute|fixed/.test(position) && above?.innerClip) || UNCLIPPED;
  const clips = style.overflow !== "visible" && !/^(html|body)$/.test(tag) && !/^(inline|contents)$/.test(display);
  const stack = above?.node.stack ?? [];
  const stacked = position !== "static" || +style.opacity < 1 || style.transform !== "none";
  const scale = (above?.node.scale ?? 1) * ownScale(style);
  const node = {
    id: idOf(element),
    parent: above?.node.id ?? null,
    tag,
    classes: attribute(element, "class") ?? "",
    box: asBox(edges),
    clip: asBox(clip),
    stack: stacked ? [...stack, +style.zIndex || 0.5] : stack,
    opacity: (above?.node.opacity ?? 1) * +style.opacity,
    shown: isPainted(element) || (display === "contents" && !!above?.node.shown),
    display,
    media: MEDIA.test(tag),
    pseudos: ["::before", "::after"].filter((name) => !/^(none|normal)$/.test(getComputedStyle(element, name).content)),
    fill: rgba(style.backgroundColor),
    pictured: style.backgroundImage !== "none" || style.maskImage !== "none",
    borders: SIDES.map((side) => parseFloat(style.getPropertyValue(`border-${side}-width`)) || 0),
    border_colors: SIDES.map((side) => rgba(style.getPropertyValue(`border-${side}-color`))),
    radius: style.borderTopLeftRadius,
    shadow: style.boxShadow,
    color: rgba(style.webkitTextFillColor),
    font: {
      family: style.fontFamily,
      size: +((parseFloat(style.fontSize) || 0) * scale).toFixed(4),
      weight: Math.round(+style.fontWeight),
      italic: style.fontStyle !== "normal",
      tracking: (parseFloat(style.letterSpacing) || 0) * scale,
    },
    scale,
    transform: style.textTransform,
    align: style.textAlign,
    styles: Object.fromEntries(styles.map((name) => [name, style.getPropertyValue(name)])),
    /** @type {ReturnType<typeof appearanceOf> | undefined} */
    appearance: undefined,
    /** @type {ReturnType<typeof boxModelOf> | undefined} */
    box_model: undefined,
    /** @type {ReturnType<typeof settle>["setting"]} */
    setting: undefined,
  };
  return { node, innerClip: clips || style.clip !== "auto" ? meet(clip, edges) : clip };
}

/** By its zoom, and by a transform that keeps its shape. @param {CSSStyleDeclaration} style */
function ownScale({ zoom, scale, transform, display }) {
  const { a, b, c, d } = transform === "none" ? { a: 1, b: 0, c: 0, d: 1 } : new DOMMatrix(transform);
  const transformed = (a > 0 && a === d && !b && !c ? a : 1) * (Math.abs(+scale) || 1);
  return (+zoom || 1) * (display === "inline" ? 1 : transformed);
}
