import { attribute, native } from "../lib/dom.js";
import { idOf } from "../lib/scene.js";
import { familyOf } from "../page/layout.js";
import { takeLayout } from "../page/snapshot.js";
import { causeOf, layoutFaults } from "./faults.js";
import { remediesFor } from "./remedies.js";
import { spills, squeezes } from "./strains.js";

const MOST_STEPS = 5;
const MOST_TRIED = 36;

/**
 * The few edits that rid the page of the faults of one `kind` in one `family`, at its present width, and bring no other.
 * Empty if there are none. The page is left as it was.
 * @param {{ looking: import("../page/snapshot.js").Looking, kind: string, family: string, home: number }} request
 */
export default function tryRemedies({ looking, kind, family, home }) {
  const start = assess(looking, kind, family, null);
  const [chosen, undo] = [[], []];
  for (let now = start; now.cost && chosen.length < MOST_STEPS; ) {
    let best = null;
    for (const remedy of remediesFor(now.left[0], now.layout, home).slice(0, MOST_TRIED)) {
      const parts = partsOf(remedy, now.layout);
      const restore = restyle(parts);
      const tried = { parts, ...assess(looking, kind, family, start) };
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
  const wants = withoutIdle(chosen, () => assess(looking, kind, family, start).cost)
    .flatMap((step) => step.parts)
    .flatMap(({ elements, style, isFluid }) =>
      Object.entries(style).map(([property, value]) => ({
        nodes: elements.map(idOf),
        property,
        value,
        is_fluid: isFluid,
      })),
    );
  const alike = Map.groupBy(wants, ({ property, value }) => `${property}: ${value}`);
  return [...alike.values()].map((own) => ({ ...own[0], nodes: [...new Set(own.flatMap((each) => each.nodes))] }));
}

/** @typedef {{ elements: import("../lib/dom.js").PageElement[], style: Record<string, string>, isFluid: boolean }} Part */

/**
 * A rule would style the elements that were written like the remedy's, too.
 * @param {import("./remedies.js").Remedy} remedy @param {import("../page/layout.js").Layout} layout @returns {Part[]}
 */
function partsOf({ box, style, isFluid = false, also = [], alone = false }, layout) {
  const family = familyOf(box.element);
  const alike = alone ? [] : layout.boxes.filter((each) => each !== box && familyOf(each.element) === family);
  const own = { elements: [box, ...alike].map((each) => each.element), style, isFluid };
  return [own, ...also.flatMap((each) => partsOf(each, layout))];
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
function assess(looking, kind, family, start) {
  const layout = takeLayout(looking);
  const faults = [...layoutFaults(layout), ...squeezes(layout), ...spills(layout)];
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
