// The numbers on a picture: each near its difference, and none over another.

const GAP = 2;
const MOST_RINGS = 12;
// Places around the wanted one, in steps of a number's size. The nearest come first.
const AROUND = Array.from({ length: (2 * MOST_RINGS + 1) ** 2 }, (_, at) => [
  (at % (2 * MOST_RINGS + 1)) - MOST_RINGS,
  Math.floor(at / (2 * MOST_RINGS + 1)) - MOST_RINGS,
]).sort((one, other) => Math.hypot(one[0], one[1]) - Math.hypot(other[0], other[1]));

const clamp = (value, most) => Math.max(0, Math.min(value, most));
const meet = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** @param {Element} layer */
function spread(layer) {
  const taken = [];
  for (const number of /** @type {NodeListOf<HTMLElement>} */ (layer.querySelectorAll(".number"))) {
    const { offsetLeft, offsetTop } = number.parentElement;
    const [width, height] = [number.offsetWidth + GAP, number.offsetHeight + GAP];
    /** @param {number[]} step */
    const place = ([across, down]) => {
      const left = clamp(offsetLeft + (across - 1) * width - GAP, layer.clientWidth - width);
      const top = clamp(offsetTop + down * height, layer.clientHeight - height);
      return new DOMRect(left, top, width, height);
    };
    const free = place(AROUND.find((step) => !taken.some((other) => meet(place(step), other))) ?? AROUND[0]);
    taken.push(free);
    number.style.translate = `${free.left - offsetLeft}px ${free.top - offsetTop}px`;
  }
}

const layouts = new ResizeObserver((entries) => {
  for (const { target } of entries) spread(target);
});

function setUpPins() {
  layouts.disconnect();
  for (const layer of document.querySelectorAll(".pins")) layouts.observe(layer);
  for (const card of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-pin]"))) {
    const light = (isLit) => () => document.getElementById(card.dataset.pin)?.classList.toggle("lit", isLit);
    for (const name of ["pointerenter", "focusin"]) card.addEventListener(name, light(true));
    for (const name of ["pointerleave", "focusout"]) card.addEventListener(name, light(false));
  }
}

setUpPins();
document.addEventListener("review-replaced", setUpPins);
