/**
 * How wide the page is, with what overflows it.
 */
export default function pageWidth() {
  return Math.max(innerWidth, document.documentElement.scrollWidth, document.body?.scrollWidth ?? 0);
}
