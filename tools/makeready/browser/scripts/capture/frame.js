import { pause } from "../lib/dom.js";

// A tab that is not shown draws no frames.
const PATIENCE_MS = 100;

/**
 * Waits until the page has drawn a frame, and its scripts have heard of it.
 */
export default async function nextFrame() {
  await Promise.race([new Promise(requestAnimationFrame), pause(PATIENCE_MS)]);
  await pause(0);
}
