import { rgba } from "../lib/color.js";
import { matches, native, select } from "../lib/dom.js";
import {
  BROWSER_LINK,
  borderOf,
  COLOR,
  familiesOf,
  hex,
  radiusOf,
  round,
  spellShadow,
  withProbe,
} from "../lib/spelling.js";
import { gradientOf, painted } from "../page/setting.js";
import { Tally } from "./tally.js";

const MOST_COPY = 40;
const STATUS =
  /danger|error|success|warning|info\b|alert|destructive|delete|invalid|disabled|facebook|twitter|google|github|linkedin/;
const PRIMARY = /(^|[\s_-])(primary|brand|cta)(\s|$)/;
// In em, above and below. A margin that the browser supplied is no design decision.
const BROWSER_MARGINS = {
  p: 1,
  ul: 1,
  ol: 1,
  dl: 1,
  menu: 1,
  pre: 1,
  blockquote: 1,
  figure: 1,
  hr: 0.5,
  h1: 0.67,
  h2: 0.83,
  h3: 1,
  h4: 1.33,
  h5: 1.67,
  h6: 2.33,
};
const BROWSER_SIDES = {
  body: [8],
  ul: [40],
  ol: [40],
  menu: [40],
  dd: [40],
  blockquote: [40],
  figure: [40],
  button: [6],
  input: [2, 3, 4, 5, 6],
  textarea: [2],
};

/**
 * Counts the colors, type, spacing and shapes of the painted elements, and collects the copy.
 */
export default function takeCensus() {
  const names = [
    "text_colors",
    "fills",
    "border_colors",
    "gradients",
    "radii",
    "borders",
    "shadows",
    "spacing",
    "widths",
    "accents",
    "type",
  ];
  const tallies = Object.fromEntries(names.map((name) => [name, new Tally()]));
  const isStatus = (entry, depth = 2) =>
    entry && (STATUS.test(entry.names) || (depth && isStatus(entry.parent, depth - 1)));

  function countSpacing({ element, tag, style, box }) {
    const usual = BROWSER_MARGINS[tag] * parseFloat(style.fontSize);
    const untouched = style.marginTop === style.marginBottom && Math.abs(parseFloat(style.marginTop) - usual) < 0.1;
    const properties = /flex|grid/.test(style.display) ? ["row-gap", "column-gap"] : [];
    for (const part of ["margin", "padding"]) {
      if (style[part] !== "0px")
        properties.push(...["top", "right", "bottom", "left"].map((side) => `${part}-${side}`));
    }
    // Unlike getComputedStyle, this keeps `auto` and percentages apart from lengths.
    const typed = native(element).computedStyleMap();
    for (const property of properties) {
      const { unit, value } = /** @type {CSSUnitValue} */ (typed.get(property));
      const fromBrowser = (untouched && /margin-(top|bottom)/.test(property)) || BROWSER_SIDES[tag]?.includes(value);
      if (unit === "px" && value >= 2 && !fromBrowser) tallies.spacing.add(`${round(value)}px`, element, property);
    }
    if (box.width >= Math.min(480, innerWidth / 2) && native(element).childElementCount) {
      const limited =
        style.maxWidth.endsWith("px") || (String(typed.get("margin-left")) === "auto" && box.width < innerWidth);
      if (limited) tallies.widths.add(`${Math.round(box.width)}px`, element, "max-width");
    }
  }

  function accent(entry, source, color, property) {
    if (color.length !== 7 || isStatus(entry) || BROWSER_LINK.test(color) || entry.inCode || entry.inConsent) return;
    // A step leaves the pointer on what it clicked, which then shows its hover shade.
    // In quirks mode, a bare :hover matches only links.
    const { element, tag } = entry.button ?? entry;
    if ((entry.inLink || entry.button) && matches(element, `${CSS.escape(tag)}:hover`)) return;
    tallies.accents.add({ source, value: color }, entry.element, property);
  }

  function countText(entry) {
    const { element, style, words } = entry;
    const color = hex(style.webkitTextFillColor);
    const role = entry.inCode ? "code" : entry.button ? "button" : (entry.heading ?? (entry.inNav ? "nav" : "body"));
    const size = parseFloat(style.fontSize);
    const type = {
      role,
      stack: familiesOf(style.fontFamily)
        .slice(0, 12)
        .map((family) => family.slice(0, 80)),
      size: round(size),
      weight: Math.round(+style.fontWeight),
      line_height: round(parseFloat(style.lineHeight) || size * 1.2),
      letter_spacing: round(parseFloat(style.letterSpacing) || 0),
      transform: style.textTransform,
      italic: style.fontStyle !== "normal",
    };
    tallies.type.add(type, element, "", { characters: words.length });
    tallies.text_colors.add(color, element, "color");
    const plain = entry.inFooter ? "footer" : entry.inLink && !entry.button ? "link" : "text";
    accent(entry, PRIMARY.test(entry.names) && !entry.button ? "named" : plain, color, "color");
    if (color && !entry.inLink && (role === "body" || entry.heading)) prose.push({ entry, color });
  }

  function countSurface(entry) {
    const { element, style, box, fill } = entry;
    tallies.fills.add(fill, element, "background-color");
    const named = PRIMARY.test(entry.names);
    const fillSource = entry.button === entry ? (named ? "primary-button" : "button") : named ? "named" : "fill";
    const gradient = gradientOf(style);
    tallies.gradients.add(gradient, element, "background-image");
    // An opaque gradient hides the fill, unless that is one of its own stops.
    const hidesFill = gradient && !/transparent|#[\da-f]{8}/.test(gradient) && !(fill && gradient.includes(fill));
    if (!hidesFill) accent(entry, fillSource, fill, "background-color");
    else
      accent(
        entry,
        style.backgroundClip === "text" ? "text" : fillSource,
        gradient.match(COLOR)?.[0] ?? "",
        "background-image",
      );
    const [border, borderColor, property] = borderOf(style);
    if (border) {
      tallies.borders.add(border, element, property);
      tallies.border_colors.add(borderColor, element, property);
      if (borderColor !== fill) accent(entry, named ? "named" : "border", borderColor, property);
    }
    const shadow = spellShadow(style.boxShadow);
    tallies.shadows.add(shadow, element, "box-shadow");
    if (entry.words) tallies.shadows.add(spellShadow(style.textShadow), element, "text-shadow");
    const showsCorners =
      fill ||
      border ||
      shadow ||
      style.backgroundImage !== "none" ||
      style.overflow !== "visible" ||
      entry.tag === "img";
    if (showsCorners) tallies.radii.add(radiusOf(style, Math.min(box.width, box.height)), element, "border-radius");
  }

  // The backdrop is the opaque fill that shows over the largest area. "" stands for one that only pixels can tell.
  function backdrop() {
    const ROOT_BIAS = 2;
    const roots = painted.filter(({ tag }) => tag === "html" || tag === "body");
    const painter = roots.find(({ fill, style }) => fill || style.backgroundImage !== "none");
    const plain = painter?.fill.length === 7 && painter.style.backgroundImage === "none";
    const bare = () =>
      withProbe("div", (probe, style) => {
        probe.style.color = "Canvas";
        return hex(style.color);
      });
    const root = {
      color: painter ? (plain ? painter.fill : "") : bare(),
      area: innerWidth * document.documentElement.scrollHeight,
    };
    const surfaces = [root];
    for (const entry of painted.filter((each) => !roots.includes(each))) {
      const pictured = /^(img|video|canvas)$/.test(entry.tag) || entry.style.backgroundImage.includes("url(");
      if (entry.fill.length !== 7 && !pictured) continue;
      let above = entry.parent;
      while (above && !above.surface) above = above.parent;
      entry.surface = { color: pictured ? null : entry.fill, area: entry.box.width * entry.box.height };
      (above?.surface ?? root).area -= entry.surface.area;
      surfaces.push(entry.surface);
    }
    root.area *= ROOT_BIAS;
    const areas = {};
    for (const { color, area } of surfaces) if (color !== null) areas[color] = (areas[color] ?? 0) + Math.max(area, 0);
    return ranked(areas)[0];
  }

  // Text on a band of the opposite tone is the exception. The color that the body hands down is the rule.
  function inks(ofHeadings, canvas) {
    const isDark = (color) =>
      rgba(color)
        .slice(0, 3)
        .reduce((sum, channel) => sum + channel) < 384;
    const amounts = {};
    for (const { entry, color } of prose.filter(({ entry }) => Boolean(entry.heading) === ofHeadings)) {
      let holder = entry;
      while (holder && !holder.surface) holder = holder.parent;
      const onCanvas = !holder || (holder.surface.color && canvas && isDark(holder.surface.color) === isDark(canvas));
      amounts[color] = (amounts[color] ?? 0) + entry.words.length * (onCanvas ? 1 : 0.01);
    }
    const inherited = hex(getComputedStyle(document.body ?? document.documentElement).color);
    if (!ofHeadings && inherited in amounts) amounts[inherited] *= inherited === "#000000" ? 1 : 20;
    return ranked(amounts);
  }

  const [prose, headings, actions, menu] = [[], new Set(), new Set(), new Set()];
  const ranked = (amounts) =>
    Object.keys(amounts)
      .sort((one, other) => amounts[other] - amounts[one])
      .slice(0, 8);
  /** @param {import("../page/setting.js").Entry} entry */
  const wordsOf = ({ element, words }) =>
    (native(element).innerText || words || "").replace(/\s+/g, " ").trim().slice(0, 160);
  painted.forEach((entry) => {
    countSurface(entry);
    if (entry.words) countText(entry);
    if (entry.heading === entry.tag) headings.add(wordsOf(entry));
    if (entry.button === entry && !entry.inConsent) actions.add(wordsOf(entry));
    if (entry.words && entry.inLink && entry.inNav) menu.add(entry.words.slice(0, 60));
    countSpacing(entry);
  });
  const canvas = backdrop();
  const copy = (texts) => [...texts].filter((text) => /\p{L}/u.test(text)).slice(0, MOST_COPY);
  return {
    ...Object.fromEntries(
      names.map((name) => [name, tallies[name].sorted(/accents|type/.test(name) ? 200 : undefined)]),
    ),
    backdrop: canvas,
    body_inks: inks(false, canvas),
    heading_inks: inks(true, canvas),
    headings: copy(headings),
    actions: copy(actions),
    menu: copy(menu),
    title: (select(document, "meta[property='og:site_name']")[0]?.content || document.title).trim().slice(0, 120),
  };
}
