import { rgba } from "../lib/color.js";
import { elements, isPainted, lineage, matches, native, rectOf, rootOf, shadowOf } from "../lib/dom.js";
import { selectorFor } from "../lib/selectors.js";

const CONSENT = /\bcookies\b|\bgdpr\b|your (consent|privacy)/i;
const LOCALE =
  /(choose|select|change|confirm|pick)\b[^.]{0,30}\b(country|region|language|location|locale)|(visiting|browsing) (us )?from|looks like you('re| are) in/i;

/**
 * An overlay that stands between the visitor and the page: {kind, selector}, or null.
 */
export default function findInterruption() {
  const shareOf = (element) => {
    const { left, top, right, bottom } = rectOf(element);
    const seen =
      Math.max(0, Math.min(right, innerWidth) - Math.max(left, 0)) *
      Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0));
    return seen / (innerWidth * innerHeight);
  };
  const fixedAround = (element) => lineage(element).find((each) => getComputedStyle(each).position === "fixed");
  const deepest = (root, outer) => {
    const inner = root?.elementFromPoint(innerWidth / 2, innerHeight / 2);
    return inner && inner !== outer ? deepest(shadowOf(inner), inner) : outer;
  };
  const middle = deepest(document, null);
  const holdsMiddle = (element) => lineage(middle).some((each) => each === element);

  function isVeil(element, style) {
    const alpha = rgba(style.backgroundColor)[3] * +style.opacity;
    const dims = (alpha > 0.1 && alpha < 1) || style.backdropFilter !== "none";
    // A tint behind the page is decoration. A veil is what the pointer would meet.
    const inFront = [0.02, 0.98].some(
      (across) => rootOf(element).elementFromPoint(innerWidth * across, innerHeight * 0.9) === element,
    );
    return (
      dims && shareOf(element) > 0.9 && (inFront || element === middle || (+style.zIndex > 0 && fixedAround(middle)))
    );
  }
  const found = [];
  elements().forEach((element) => {
    const style = getComputedStyle(element);
    const isDialog = matches(element, "dialog[open], [aria-modal=true], [role=dialog], [role=alertdialog]");
    if (
      (style.position !== "fixed" && !isDialog) ||
      !isPainted(element) ||
      shareOf(element) < 0.01 ||
      !fixedAround(element)
    )
      return;
    const text = (native(element).innerText ?? "").slice(0, 2000);
    const blocks =
      matches(element, ":modal") ||
      (isDialog && (matches(element, "[aria-modal=true]") || holdsMiddle(element))) ||
      isVeil(element, style);
    const asksLocale =
      LOCALE.test(text) &&
      text.length < 600 &&
      !matches(element, "nav, header, :has(nav, main)") &&
      native(element).querySelector("button, select, a");
    if (blocks || asksLocale)
      found.push({ kind: asksLocale ? "locale" : CONSENT.test(text) ? "consent" : "modal", element, text });
  });
  const first = found.find(({ kind }) => kind !== "modal") ?? found.find(({ text }) => text) ?? found[0];
  return first ? { kind: first.kind, selector: selectorFor(first.element).slice(0, 200) } : null;
}
