const SOON_MS = 700;
const SLOWEST_TICK_MS = 1000;
// A timer still counts for this long after it ran: the browser reports a request that it started a moment later.
const REPORT_MS = 40;

/**
 * Runs in the page's own world before its scripts. It knows which timers are due, and can stop them all.
 */
export default function wrapTimers() {
  const { setTimeout, setInterval, clearTimeout, requestAnimationFrame, cancelAnimationFrame } = window;
  const apply = Reflect.apply;
  const soon = new Set();
  const ticks = new Map();
  // A chart that draws itself in asks for frames until it is done, and changes no element meanwhile.
  const frames = new Set();
  let stopped = false;
  // How many timers led to the running one. A long chain is a loop, not part of loading.
  let generation = 0;
  let lastRun = -Infinity;
  const now = performance.now.bind(performance);

  const guarded = (callback, depth, done) =>
    typeof callback !== "function"
      ? callback
      : /** @this {unknown} */ function (...values) {
          done?.();
          if (stopped) return;
          generation = depth;
          try {
            return apply(callback, this, values);
          } finally {
            generation = 0;
          }
        };
  const forget = (id) => {
    soon.delete(id);
    ticks.delete(id);
  };

  window.setTimeout = (callback, delay = 0, ...values) => {
    const ran = () => {
      if (soon.has(id)) lastRun = now();
      forget(id);
    };
    const id = apply(setTimeout, window, [guarded(callback, generation + 1, ran), delay, ...values]);
    if (typeof callback !== "function") return id;
    if (generation < 2 && delay <= SOON_MS) soon.add(id);
    else if (generation && delay <= SLOWEST_TICK_MS) ticks.set(id, +delay);
    return id;
  };
  window.setInterval = (callback, delay = 0, ...values) => {
    const id = apply(setInterval, window, [guarded(callback, 2), delay, ...values]);
    if (delay <= SLOWEST_TICK_MS) ticks.set(id, +delay);
    return id;
  };
  window.clearTimeout = window.clearInterval = (id) => {
    forget(id);
    apply(clearTimeout, window, [id]);
  };
  window.requestAnimationFrame = (callback) => {
    const id = apply(requestAnimationFrame, window, [guarded(callback, 2, () => frames.delete(id))]);
    frames.add(id);
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    frames.delete(id);
    apply(cancelAnimationFrame, window, [id]);
  };

  const { beginElement } = SVGAnimationElement.prototype;
  SVGAnimationElement.prototype.beginElement = function () {
    this.setAttribute("data-makeready-begun", "");
    return apply(beginElement, this, []);
  };

  // An event is how our other scripts, in their own world, can ask whether anything is due.
  addEventListener("makeready-idle", (event) => soon.size + ticks.size + frames.size && event.preventDefault());

  const longest = Math.max;
  Object.defineProperty(window, "__makereadyClock", {
    value: {
      pending: () => soon.size + frames.size + +(now() - lastRun < REPORT_MS),
      tick: () => longest(0, ...ticks.values()),
      stop: () => {
        stopped = true;
      },
    },
  });
}
