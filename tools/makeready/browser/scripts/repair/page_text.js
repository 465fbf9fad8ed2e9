/**
 * All that the page says, shown or not.
 */
export default function pageText() {
  return (document.body?.textContent ?? "").slice(0, 500_000);
}
