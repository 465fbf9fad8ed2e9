import { rgba } from "../lib/color.js";
import { attribute, boxOf, elements, native, parentOf, rootOf, select, tagOf } from "../lib/dom.js";
import { selectorFor } from "../lib/selectors.js";
import { split } from "../lib/text.js";

const NUMBERS_PER_CURVE = { c: 6, s: 4, q: 4, t: 2, a: 7 };

/**
 * Every clip and picture on the page, measured for the detector rules.
 */
export default function findMaterials() {
  const inside = (call) => call.slice(call.indexOf("(") + 1, call.lastIndexOf(")"));
  const pixels = (length, whole) =>
    new DOMMatrix(`translateX(${length.replace(/([\d.e+-]+)%/g, (_, share) => `${(+share * whole) / 100}px`)})`).e;

  const curvesIn = (path) =>
    [...path.matchAll(/([csqta])([^a-df-z]*)/gi)].reduce((count, [, command, values]) => {
      const numbers = values.match(/\d*\.?\d+(e[+-]?\d+)?/gi) ?? [];
      return count + Math.max(1, Math.floor(numbers.length / NUMBERS_PER_CURVE[command.toLowerCase()]));
    }, 0);

  function clipOf(element, clip, { width, height }) {
    if (clip.startsWith("polygon(")) {
      const pairs = split(inside(clip), ",").map((pair) => split(pair, " "));
      const points = pairs.filter(([first]) => !/^(evenodd|nonzero|round)$/.test(first));
      return { vertices: points.map(([x, y]) => [pixels(x, width), pixels(y, height)]) };
    }
    if (clip.startsWith("path(")) return { curves: curvesIn(/"(.*)"/.exec(clip)[1]) };
    if (clip.startsWith("shape(")) return { curves: clip.match(/\b(curve|smooth|arc)\b/g)?.length ?? 0 };
    const drawn = rootOf(element).getElementById(/#(.*)"/.exec(clip)?.[1]);
    return {
      curves: curvesIn((drawn ? select(drawn, "path") : []).map((path) => attribute(path, "d")).join("z")),
    };
  }

  /** The least alpha of the most opaque gradient that covers the last url() layer. */
  function washOf(style, layers) {
    const nth = (list, place) => split(list, ",").at(place % split(list, ",").length);
    const above = layers.slice(
      0,
      layers.findIndex((layer) => layer.includes("url(")),
    );
    const alphas = above.map((layer, place) => {
      const covers = /^(auto|cover|contain|100%)( (auto|100%))?$/.test(nth(style.backgroundSize, place));
      if (!covers && nth(style.backgroundRepeat, place) !== "repeat") return 0;
      if (nth(style.backgroundBlendMode, place) !== "normal" || !layer.includes("gradient(")) return 0;
      const stops = split(inside(layer), ",").map((stop) => split(stop, " ")[0]);
      return Math.min(...stops.filter((stop) => CSS.supports("color", stop)).map((stop) => rgba(stop)[3]));
    });
    return Math.max(0, ...alphas);
  }

  const opacityOf = (style) => style.opacity * +(/opacity\(([\d.]+)\)/.exec(style.filter)?.[1] ?? 1);
  const inherited = (element) => (element ? opacityOf(getComputedStyle(element)) * inherited(parentOf(element)) : 1);

  const found = [];
  for (const element of elements()) {
    if (!native(element).checkVisibility({ visibilityProperty: true })) continue;
    for (const pseudo of ["", "::before", "::after"]) {
      const style = getComputedStyle(element, pseudo);
      if (pseudo && (style.content === "none" || style.display === "none")) continue;
      const layers = split(style.backgroundImage, ",");
      const sources = layers.filter((layer) => layer.includes("url("));
      const pictured = sources.length > 0;
      if (!pseudo && tagOf(element) === "img") sources.push(element.currentSrc);
      if (!sources.length && style.clipPath === "none") continue;
      const box = boxOf(element);
      const size = { width: parseFloat(style.width) || box.width, height: parseFloat(style.height) || box.height };
      const around = inherited(pseudo ? element : parentOf(element));
      // A closed menu or a section that waits to be revealed shows nothing yet.
      if (!around || Math.min(size.width, size.height) < 2) continue;
      found.push({
        selector: selectorFor(element) + pseudo,
        box,
        size: pseudo ? size : box,
        ...(style.clipPath === "none" ? {} : clipOf(element, style.clipPath, pseudo ? size : box)),
        raster: sources.some((source) => !/\.svg\b|data:image\/svg/i.test(source)),
        opacity: around * opacityOf(style),
        wash: pictured ? washOf(style, layers) : 0,
      });
    }
  }
  return found;
}
