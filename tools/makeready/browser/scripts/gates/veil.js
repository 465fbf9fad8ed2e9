import { rgba } from "../lib/color.js";
import { elements, matches, native, rectOf, roots } from "../lib/dom.js";

const MARK = "data-makeready-veil";
const PICTURE = /(-webkit-)?image-set\((?:[^()]|\([^()]*\))*\)|url\("(?:\\.|[^"\\])*"\)/g;

const sheet = new CSSStyleSheet();

/**
 * Takes one kind of paint off the page, and moves nothing: "text", "rasters", "graphics", or null to put it back.
 * With "graphics", an element that paints about one of the `spared` boxes stays, and is outlined.
 * @param {{ paint: "text" | "rasters" | "graphics" | null, spared: import("../lib/dom.js").Box[] }} request
 */
export default function veil({ paint, spared }) {
  sheet.replaceSync("");
  const rules = [];
  const important = (declarations) => declarations.map((each) => `${each} !important`).join(";");
  const isVector = (source) => /\.svg\b|data:image\/svg/i.test(source);

  const declarationsFor = {
    text: (_, style) => (style.backgroundClip.includes("text") ? ["background: none"] : []),
    rasters(element, style, pseudo) {
      const source = native(element).currentSrc ?? native(element).href?.baseVal ?? "";
      const isRaster = !pseudo && matches(element, "img, canvas, video, svg image") && !isVector(source);
      if (isRaster || (style.content.includes("url(") && !isVector(style.content))) return ["visibility: hidden"];
      const left = style.backgroundImage.replace(PICTURE, (source) => (isVector(source) ? source : "none"));
      return left === style.backgroundImage ? [] : [`background-image: ${left}`];
    },
    graphics(element, style, pseudo) {
      const { x, y, width, height } = rectOf(element);
      const fits = (box) =>
        Math.abs(width - box.width) < 16 + 0.3 * box.width &&
        Math.abs(height - box.height) < 16 + 0.3 * box.height &&
        Math.abs(x - box.x) < 120 &&
        Math.abs(y - box.y) < 96 + 0.1 * box.y;
      const isDrawn = !pseudo && matches(element, "img, canvas, video, svg, iframe, object, embed");
      const isPlain = [style.backgroundImage, style.boxShadow, style.borderImageSource].every(
        (each) => each === "none",
      );
      // An outline keeps it in sight even where it has the color of what lies under a gradient.
      const paints = isDrawn || !isPlain || rgba(style.backgroundColor)[3] > 0;
      if (paints && spared.some(fits)) return ["outline: 2px solid magenta", "outline-offset: -2px"];
      if (isDrawn || style.content.includes("url(")) return ["opacity: 0"];
      return isPlain ? [] : ["background-image: none", "box-shadow: none", "border-image: none"];
    },
  }[paint];

  if (paint === "text") {
    const clear = ["-webkit-text-fill-color", "-webkit-text-stroke-color", "text-decoration-color"];
    const unseen = important([...clear.map((name) => `${name}: transparent`), "text-shadow: none"]);
    rules.push(`*, ::before, ::after, ::file-selector-button { ${unseen} }`);
    // These take `color`, but not the fill color.
    rules.push(`::marker, ::placeholder { color: transparent !important; ${unseen} }`);
    rules.push(`text, tspan, textPath { ${important(["fill: transparent", "stroke: transparent"])} }`);
  }
  const marked = [];
  for (const element of elements()) {
    native(element).removeAttribute(MARK);
    for (const pseudo of paint ? ["", "::before", "::after"] : []) {
      const style = getComputedStyle(element, pseudo);
      const declarations = pseudo && style.content === "none" ? [] : declarationsFor(element, style, pseudo);
      if (!declarations.length) continue;
      if (marked.at(-1) !== element) marked.push(element);
      rules.push(`[${MARK}="${marked.length - 1}"]${pseudo} { ${important(declarations)} }`);
    }
  }
  for (const [place, element] of marked.entries()) native(element).setAttribute(MARK, place);
  // An important declaration in a layer beats every one outside.
  sheet.replaceSync(`@layer { ${rules.join("\n")} * { transition: none !important } }`);
  for (const root of roots()) {
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }
}
