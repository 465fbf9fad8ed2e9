import { rgba } from "../lib/color.js";
import { attribute, elements, isPainted, matches, native, parentOf, rectOf, shadowOf, tagOf } from "../lib/dom.js";

const WORDING = new RegExp(
  "\\b(use(?! code)s?|using|accept|allow|stor(e|ing)|utili[sz]\\w*|verwend\\w*|nutz\\w*|usa\\w*|gebruik\\w*)" +
    "(\\s[\\p{L},-]+){0,5}\\scookies|" +
    "cookies?[ -](policy|settings|preferences|notice|consent|einstellungen)|cookies (help|are used)\\b|" +
    "\\b(gdpr|your consent|value your privacy|privacy (choices|preferences)|tracking technolog|einwilligung)",
  "iu",
);
const ANSWER = new RegExp(
  "accept|agree|allow|reject|decline|deny|refuse|got it|\\bok(ay)?\\b|understand|dismiss|close|\u00d7|consent|manage|" +
    "necessary|essential|akzeptier|zustimm|ablehn|acept|rechaz|accett|aceit|akkoord",
  "i",
);
const BUTTON = "button, a, [role=button], input[type=button], input[type=submit]";

/** @type {{ element: HTMLElement, property: string, value: string, style: string }[]} */
let changed = [];
/** @type {import("../lib/dom.js").PageElement[]} */
let dialogs = [];

/**
 * A consent banner floats over the page, speaks of consent, and has a button to answer with. It is hidden, with
 * its backdrop, blur and scroll lock, and never answered. With `shown`, the hiding is switched off or on again.
 * @param {{ frames: { text: string, buttons: string[], box: import("../lib/dom.js").Box }[], shown: boolean | null }} request
 */
export default function hideConsent({ frames, shown }) {
  const apply = (hidden) => {
    for (const { element, property, value, style } of changed) {
      if (hidden) native(element).style.setProperty(property, value, "important");
      else native(element).style.cssText = style;
    }
    // A modal dialog keeps the page inert even when hidden. Closing it would tell the page; reinserting it does not.
    for (const dialog of dialogs) {
      if (hidden) dialog.replaceWith(dialog);
      else {
        native(dialog).removeAttribute("open");
        dialog.showModal();
      }
    }
  };
  if (shown !== null) {
    apply(!shown);
    return [];
  }

  const inside = (element) => [...elements(element), ...(shadowOf(element) ? elements(shadowOf(element)) : [])];
  const frameOf = (element) => {
    const { x, y, width } = rectOf(element);
    return frames.find(({ box }) => Math.abs(box.x - x) + Math.abs(box.y - y) + Math.abs(box.width - width) < 3);
  };
  const asksConsent = (element) => {
    const parts = [element, ...inside(element)];
    // An app shell is often fixed too, and may well mention cookies.
    if (parts.length > 400 || native(element).querySelector("main, nav")) return false;
    const framed = parts
      .filter((part) => tagOf(part) === "iframe")
      .map(frameOf)
      .filter(Boolean);
    const shadowed = parts.filter(shadowOf).flatMap((host) => [...native(shadowOf(host)).children]);
    const text = [element, ...shadowed.filter(isPainted)]
      .map((each) => native(each).innerText)
      .concat(framed.map((each) => each.text));
    const buttons = parts
      .filter((part) => matches(part, BUTTON) && isPainted(part))
      .map((each) => native(each).innerText || native(each).value);
    return (
      WORDING.test(text.join(" ")) &&
      [...buttons, ...framed.flatMap((each) => each.buttons)].some((label) => ANSWER.test(label))
    );
  };

  const all = [...elements()];
  const floating = all.filter((element) => {
    const floats =
      /fixed|sticky/.test(getComputedStyle(element).position) || matches(element, "dialog[open], [aria-modal=true]");
    return floats && isPainted(element) && rectOf(element).height > 0;
  });
  const found = floating.filter(asksConsent);
  const isWithin = (element, outers) => element && (outers.includes(element) || isWithin(parentOf(element), outers));
  const banners = found.filter((element) => !isWithin(parentOf(element), found));
  if (!banners.length) return [];

  const covers = (element) =>
    rectOf(element).width >= innerWidth * 0.95 && rectOf(element).height >= innerHeight * 0.95;
  const isVeil = (element) => {
    const style = getComputedStyle(element);
    const alpha = rgba(style.backgroundColor)[3] * +style.opacity;
    return !(+style.zIndex < 0) && ((alpha > 0 && alpha < 1) || style.backdropFilter !== "none");
  };
  const backdrops = floating.filter(
    (each) =>
      covers(each) &&
      isVeil(each) &&
      (!native(each).innerText?.trim() || banners.some((banner) => native(each).contains(banner))),
  );
  /** @type {[HTMLElement, string, string][]} */
  const changes = [...banners, ...backdrops].map((element) => [element, "display", "none"]);
  for (const element of all.filter(
    (each) => getComputedStyle(each).filter.includes("blur") && native(each).innerText?.trim(),
  )) {
    changes.push([element, "filter", "none"]);
  }
  for (const element of [document.documentElement, document.body]) {
    const style = getComputedStyle(element);
    if (/hidden|clip/.test(style.overflowY)) changes.push([element, "overflow", "visible"]);
    if (style.pointerEvents === "none") changes.push([element, "pointer-events", "auto"]);
    if (style.position === "fixed") changes.push([element, "position", "static"]);
  }
  const boxes = banners.map((banner) => rectOf(banner).toJSON());
  dialogs = banners.filter((banner) => matches(banner, ":modal"));
  changed = changes.map(([element, property, value]) => ({
    element,
    property,
    value,
    style: attribute(element, "style") ?? "",
  }));
  apply(true);
  return boxes;
}
