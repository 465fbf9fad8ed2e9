import { rgba } from "../lib/color.js";
import { attribute, native } from "../lib/dom.js";
import { idOf } from "../lib/scene.js";
import { causeOf, layoutFaults } from "./faults.js";
import { familyOf, outwards, readLayout } from "./layout.js";
import { remediesFor } from "./remedies.js";

const MOST_STEPS = 5;
const MOST_TRIED = 36;
// Text that has three lines of less than this width is squeezed, which mends nothing.
const SQUEEZED_EMS = 7;

/**
 * The few edits that rid the page of the faults of one `kind` in one `family`, at its present width, and bring no other.
 * Empty if there are none. The page is left as it was.
 * @param {{ kind: string, family: string, home: number }} request
 */
export default function tryRemedies({ kind, family, home }) {
  const start = assess(kind, family, null);
  const [chosen, undo] = [[], []];
  for (let now = start; now.cost && chosen.length < MOST_STEPS; ) {
    let best = null;
    for (const remedy of remediesFor(now.left[0], now.layout, home).slice(0, MOST_TRIED)) {
      const parts = partsOf(remedy, now.layout);
      const restore = restyle(parts);
      const tried = { parts, ...assess(kind, family, start) };
      restore();
      if (tried.cost < (best ?? now).cost - 0.01) best = tried;
      if (!tried.cost) break;
    }
    if (!best) break;
    undo.push(restyle(best.parts));
    chosen.push(best);
    now = best;
  }
  for (const restore of undo.reverse()) restore();
  if (chosen.at(-1)?.cost !== 0) return [];
  return withoutIdle(chosen, () => assess(kind, family, start).cost)
    .flatMap((step) => step.parts)
    .flatMap(({ elements, style, isFluid }) =>
      Object.entries(style).map(([property, value]) => ({
        nodes: elements.map(idOf),
        property,
        value,
        is_fluid: isFluid,
      })),
    );
}

/** @typedef {{ elements: import("../lib/dom.js").PageElement[], style: Record<string, string>, isFluid: boolean }} Part */

/**
 * A rule would style the elements that were written like the remedy's, too.
 * @param {import("./remedies.js").Remedy} remedy @param {import("./layout.js").Layout} layout @returns {Part[]}
 */
function partsOf({ box, style, isFluid = false, undivided = [] }, { boxes }) {
  const family = familyOf(box.element);
  const kin = boxes.filter((each) => each !== box && familyOf(each.element) === family);
  const own = { elements: [box, ...kin].map((each) => each.element), style, isFluid };
  const plain = { "border-left-width": "0", "padding-left": "0" };
  return [own, { elements: undivided.map((each) => each.element), style: plain, isFluid: false }].filter(
    (part) => part.elements.length,
  );
}

/** A later step may have made an earlier one needless. @param {any[]} steps @param {() => number} cost */
function withoutIdle(steps, cost) {
  let kept = steps;
  for (const step of steps.slice(0, -1)) {
    const others = kept.filter((each) => each !== step);
    const restore = restyle(others.flatMap((each) => each.parts));
    if (!cost()) kept = others;
    restore();
  }
  return kept;
}

/** The cost counts what is `left` of the fault, and whatever is worse than at the `start`. */
function assess(kind, family, start) {
  const layout = readLayout();
  const faults = [...layoutFaults(layout), ...strains(layout)];
  const keyOf = (fault) => `${fault.kind} ${causeOf(fault)}`;
  const own = faults.filter((fault) => keyOf(fault) === `${kind} ${family}`);
  const fresh = start ? faults.filter((fault) => !start.keys.has(keyOf(fault))) : [];
  const weight = (some) => (some.length ? 1 + Math.log1p(Math.max(...some.map((fault) => fault.amount))) : 0);
  return {
    layout,
    left: [...own, ...fresh],
    keys: new Set(faults.map(keyOf)),
    cost: weight(own) + 0.9 * weight(fresh),
  };
}

/**
 * No faults to refuse a page for, but none for a repair to bring: squeezed text, and text that has left its painted box.
 * @param {import("./layout.js").Layout} layout @returns {import("./faults.js").Fault[]}
 */
function strains({ lines }) {
  return [...Map.groupBy(lines, (line) => line.node).values()].flatMap((own) => {
    const [{ box }, last] = [own[0], own.at(-1)];
    const size = parseFloat(box.style.fontSize);
    const isSqueezed =
      own.length >= 3 && size < 24 && own.every(({ left, right }) => right - left < SQUEEZED_EMS * size);
    const ground = [...outwards(box)].find(
      ({ style }) => rgba(style.backgroundColor)[3] || style.backgroundImage !== "none",
    );
    const hasLeft = !!ground && !box.isPlaced && !/^(html|body)$/.test(ground.tag) && last.bottom > ground.rect.bottom;
    return isSqueezed || hasLeft
      ? [{ kind: hasLeft ? "spilled" : "squeezed", box, edges: last, amount: 1, other: ground }]
      : [];
  });
}

/** Returns what takes it back. @param {Part[]} parts */
function restyle(parts) {
  const before = new Map(parts.flatMap((part) => part.elements).map((each) => [each, attribute(each, "style")]));
  for (const { elements, style } of parts) {
    for (const [name, value] of Object.entries(style)) {
      for (const element of elements) native(element).style.setProperty(name, value, "important");
    }
  }
  return () => {
    for (const [element, text] of before) {
      native(element).style.cssText = text ?? "";
      if (text === null && attribute(element, "style") !== null) native(element).removeAttribute("style");
    }
  };
}
