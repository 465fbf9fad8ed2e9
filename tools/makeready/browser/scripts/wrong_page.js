// Signs that what loaded is not the design: a dev server's error overlay, or a login form.
() => {
  const { shadowOf, isPainted } = makeready;
  const words = (root, selector) =>
    [...(root?.querySelectorAll(selector) ?? [])].map((element) => element.textContent.trim()).join(" ");
  const overlays = {
    "vite-error-overlay": (host) => words(shadowOf(host), ".message-body, .file") || host.textContent,
    "#webpack-dev-server-client-overlay, #react-refresh-overlay": (frame) =>
      frame.contentDocument?.body?.innerText ?? frame.textContent,
    // Next.js keeps this element on healthy pages too, for its toolbar.
    "nextjs-portal": (host) => words(shadowOf(host), "[data-nextjs-dialog]") || null,
  };
  const found = Object.entries(overlays).map(([selector, read]) => {
    const element = document.querySelector(selector);
    return element && read(element);
  });
  const shows = (selector) => [...document.querySelectorAll(selector)].some(isPainted);
  return {
    overlay: found.find((text) => text !== null)?.slice(0, 1000) ?? null,
    password: shows("input[type=password]"),
    words: (document.body?.innerText ?? "").split(/\s+/).length,
    form: shows("form input, form button"),
  };
}
