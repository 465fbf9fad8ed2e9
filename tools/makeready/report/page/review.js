/** @param {ParentNode} within @param {string} selector */
const select = (within, selector) => /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(selector)]);
const root = document.documentElement;

document.getElementById("theme").addEventListener("click", () => {
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
});

for (const proof of select(document, ".proof")) {
  const [stage] = select(proof, ".stage");
  const [range] = select(proof, "[type=range]");
  const mix = () => proof.style.setProperty("--mix", String(range.valueAsNumber / 100));

  proof.addEventListener("input", (event) => {
    const target = /** @type {HTMLInputElement} */ (event.target);
    if (target === range) mix();
    if (target.dataset.sets === "view") proof.dataset.view = target.value;
    if (target.dataset.sets === "shot") {
      for (const part of select(proof, "[data-shot]")) part.hidden = part.dataset.shot !== target.value;
    }
  });

  const drag = (event) => {
    if (proof.dataset.view !== "slider" || event.buttons !== 1 || event.target.closest("a")) return;
    const { left, width } = stage.getBoundingClientRect();
    stage.setPointerCapture(event.pointerId);
    range.valueAsNumber = (100 * (event.clientX - left)) / width;
    mix();
  };
  stage.addEventListener("pointerdown", drag);
  stage.addEventListener("pointermove", drag);
}

for (const difference of select(document, "[data-pin]")) {
  const pin = document.getElementById(difference.dataset.pin);
  for (const name of ["pointerenter", "focusin"]) difference.addEventListener(name, () => pin.classList.add("lit"));
  for (const name of ["pointerleave", "focusout"]) difference.addEventListener(name, () => pin.classList.remove("lit"));
}
