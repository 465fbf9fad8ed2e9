import { isPainted, native, select, shadowOf } from "../lib/dom.js";

/**
 * Signs that what loaded is not the design: a dev server's error overlay, or a login form.
 */
export default function findWrongPage() {
  const words = (root, selector) =>
    [...(root?.querySelectorAll(selector) ?? [])].map((element) => native(element).textContent.trim()).join(" ");
  const overlays = {
    "vite-error-overlay": (host) => words(shadowOf(host), ".message-body, .file") || native(host).textContent,
    "#webpack-dev-server-client-overlay, #react-refresh-overlay": (frame) =>
      native(frame.contentDocument?.body)?.innerText ?? native(frame).textContent,
    // Next.js keeps this element on healthy pages too, for its toolbar.
    "nextjs-portal": (host) => words(shadowOf(host), "[data-nextjs-dialog]") || null,
  };
  const found = Object.entries(overlays).map(([selector, read]) => {
    const element = document.querySelector(selector);
    return element && read(element);
  });
  const shows = (selector) => select(document, selector).some(isPainted);
  return {
    overlay: found.find((text) => text !== null)?.slice(0, 1000) ?? null,
    password: shows("input[type=password]"),
    words: (document.body?.innerText ?? "").split(/\s+/).length,
    form: shows("form input, form button"),
  };
}
