import { pause } from "../lib/dom.js";

// Looks are counted and not timed, so that one long layout or a busy machine does not pass for stillness.
const LOOKS = 4;

/**
 * Watches the page until it has held still for a moment, or for twice as long. Says how large it is, whether it
 * held still, and whether it still loads.
 * @param {{ milliseconds: number }} request
 */
export default async function watchPage({ milliseconds }) {
  let [changes, still] = [0, 0];
  const state = () => `${changes} ${document.documentElement?.scrollWidth} ${document.documentElement?.scrollHeight}`;
  const observer = new MutationObserver(() => changes++);
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  for (let look = 0; still < LOOKS && look - still <= LOOKS; look++) {
    const before = state();
    await pause(milliseconds / LOOKS);
    still = state() === before ? still + 1 : 0;
  }
  observer.disconnect();
  return {
    elements: document.getElementsByTagName("*").length,
    quiet: still === LOOKS,
    loading: document.readyState !== "complete" || document.fonts.status === "loading",
  };
}
