import { isPainted, rectOf, select, textNodesOf } from "../lib/dom.js";

const MOST_TEXTS = 1500;

/**
 * The page's width with what overflows it, and the room that each of its texts has.
 */
export default function measureCrowding() {
  const range = new Range();
  const texts = select(document, "body *")
    .flatMap((element) =>
      textNodesOf(element)
        .filter((text) => /\S/.test(text.data))
        .map((text) => ({ element, text })),
    )
    .slice(0, MOST_TEXTS)
    .map(({ element, text }) => {
      range.selectNodeContents(text);
      const [box, { width }] = [range.getBoundingClientRect(), rectOf(element)];
      return {
        width,
        em: parseFloat(getComputedStyle(element).fontSize),
        lines: range.getClientRects().length,
        is_cut: isPainted(element) && (box.left < -1 || box.right > innerWidth + 1),
      };
    });
  return { width: Math.max(innerWidth, document.documentElement.scrollWidth, document.body?.scrollWidth ?? 0), texts };
}
