import { pause } from "../lib/dom.js";

/**
 * Watches the page for a moment. Says how large it is, whether it held still, and whether it still loads.
 * @param {{ milliseconds: number }} request
 */
export default async function watchPage({ milliseconds }) {
  const extent = () => `${document.documentElement?.scrollWidth} ${document.documentElement?.scrollHeight}`;
  const before = extent();
  let changes = 0;
  const observer = new MutationObserver(() => changes++);
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  await pause(milliseconds);
  observer.disconnect();
  return {
    elements: document.getElementsByTagName("*").length,
    quiet: !changes && extent() === before,
    loading: document.readyState !== "complete" || document.fonts.status === "loading",
  };
}
