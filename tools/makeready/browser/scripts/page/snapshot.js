import { rgba } from "../lib/color.js";
import { attribute, isPainted, native, parentOf, rectOf, shadowOf, tagOf } from "../lib/dom.js";
import { scene } from "../lib/scene.js";
import { fontOf } from "../lib/text.js";

// What a fault pushed out of the picture is still wanted.
const REACH = 700;
const SIDES = ["Left", "Top", "Right", "Bottom"];
const MEDIA = /^(img|svg|canvas|video|iframe|object|embed|input|select|textarea|progress|meter)$/;

/**
 * The elements and words in and near the first `height` pixels. Their ids last as long as the page.
 * @param {{ height: number, mostNodes: number, withWords: boolean, styles: string[] }} request
 */
export default function takeSnapshot({ height, mostNodes, withWords, styles }) {
  const pen = document.createElement("canvas").getContext("2d");
  const edgesOf = ({ left, top, right, bottom }) => [left, top, right, bottom];
  /** @param {number[]} edges */
  const isNear = ([left, top, right, bottom]) =>
    top < height + REACH && bottom > -REACH && left < innerWidth + REACH && right > -REACH;
  const meet = (one, other) => one.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, other[side]));
  const nodes = new Map();

  function describe(element) {
    if (nodes.has(element)) return nodes.get(element);
    const above = parentOf(element) && describe(parentOf(element));
    if (!scene.ids.has(element)) scene.ids.set(element, scene.elements.push(element) - 1);
    const style = getComputedStyle(element);
    const edges = edgesOf(rectOf(element));
    const floats = /absolute|fixed/.test(style.position);
    const clip = (!floats && above?.innerClip) || [-1e6, -1e6, 1e6, 1e6];
    const clips =
      style.overflow !== "visible" &&
      !/^(html|body)$/.test(tagOf(element)) &&
      !/^(inline|contents)$/.test(style.display);
    const stacked = style.position !== "static" || +style.opacity < 1 || style.transform !== "none";
    const pseudos = ["::before", "::after"].filter(
      (name) => !/^(none|normal)$/.test(getComputedStyle(element, name).content),
    );
    const node = {
      id: scene.ids.get(element),
      parent: above?.id ?? null,
      tag: tagOf(element),
      classes: attribute(element, "class") ?? "",
      edges,
      clip,
      innerClip: clips || style.clip !== "auto" ? meet(clip, edges) : clip,
      stack: stacked ? [...(above?.stack ?? []), +style.zIndex || 0.5] : (above?.stack ?? []),
      opacity: (above?.opacity ?? 1) * +style.opacity,
      shown: isPainted(element) || (style.display === "contents" && !!above?.shown),
      display: style.display,
      media: MEDIA.test(tagOf(element)),
      pseudos,
      fill: rgba(style.backgroundColor),
      pictured: style.backgroundImage !== "none" || style.maskImage !== "none",
      borders: SIDES.map((side) => parseFloat(style[`border${side}Width`])),
      border_colors: SIDES.map((side) => rgba(style[`border${side}Color`])),
      radius: style.borderTopLeftRadius,
      shadow: style.boxShadow,
      color: rgba(style.webkitTextFillColor),
      font: {
        family: style.fontFamily,
        size: parseFloat(style.fontSize),
        weight: +style.fontWeight,
        italic: style.fontStyle !== "normal",
        tracking: parseFloat(style.letterSpacing) || 0,
      },
      transform: style.textTransform,
      align: style.textAlign,
      styles: Object.fromEntries(styles.map((name) => [name, style.getPropertyValue(name)])),
    };
    nodes.set(element, node);
    return node;
  }

  const CASES = {
    uppercase: (text) => text.toUpperCase(),
    lowercase: (text) => text.toLowerCase(),
    capitalize: (text) => text.replace(/\p{L}/u, (letter) => letter.toUpperCase()),
  };
  const words = [];
  function addWords(text, node) {
    if (!scene.words.has(text)) {
      const found = [...text.data.slice(0, 5000).matchAll(/[^\s-]+-*|-+/g)].map((match) => {
        const range = new Range();
        range.setStart(text, match.index);
        range.setEnd(text, match.index + match[0].length);
        return scene.ranges.push(range) - 1;
      });
      scene.words.set(text, found);
    }
    pen.font = fontOf(node.font);
    pen.letterSpacing = `${node.font.tracking}px`;
    const ids = scene.words.get(text);
    for (const id of ids) {
      const [rect, second] = scene.ranges[id].getClientRects();
      if (!rect?.width || !isNear(edgesOf(rect))) continue;
      const edges = edgesOf(rect);
      const [left, top, right, bottom] = meet(edges, node.innerClip);
      if (right - left < 2 || bottom - top < 3) continue;
      const shown = (CASES[node.transform] ?? String)(scene.ranges[id].toString());
      const ink = pen.measureText(shown);
      const baseline = Math.round(edges[1]) + ink.fontBoundingBoxAscent;
      const whole =
        !(second?.width && second.top > rect.top) && Math.abs(ink.width - rect.width) < 2 + 0.1 * rect.width;
      const inked = [
        edges[0] - ink.actualBoundingBoxLeft,
        baseline - ink.actualBoundingBoxAscent,
        edges[2] - ink.width + ink.actualBoundingBoxRight,
        baseline + ink.actualBoundingBoxDescent,
      ];
      words.push({
        id,
        node: node.id,
        run: ids[0],
        text: shown.slice(0, 80),
        edges,
        ink: whole ? inked : edges,
        whole,
      });
    }
  }

  function visit(element) {
    if (nodes.size >= mostNodes) return;
    const rect = rectOf(element);
    const hasBox = rect.width > 0 || rect.height > 0;
    if (!hasBox && getComputedStyle(element).display === "none") return;
    const node = !hasBox || isNear(edgesOf(rect)) ? describe(element) : null;
    if (/^(svg|select|textarea)$/.test(tagOf(element))) return;
    const assigned = tagOf(element) === "slot" ? native(element).assignedNodes({ flatten: true }) : null;
    const children = assigned ?? native(shadowOf(element) ?? element).childNodes;
    for (const child of children) {
      if (child instanceof Element) visit(child);
      else if (withWords && child instanceof Text && node?.shown && node.opacity > 0.05 && /\S/.test(child.data))
        addWords(child, node);
    }
  }
  visit(document.documentElement);
  return { nodes: [...nodes.values()].map(({ innerClip, ...node }) => node), words, complete: nodes.size < mostNodes };
}
