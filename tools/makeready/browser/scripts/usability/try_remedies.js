import { attribute, native } from "../lib/dom.js";
import { idOf } from "../lib/scene.js";
import { layoutFaults } from "./faults.js";
import { familyOf, readLayout } from "./layout.js";
import { remediesFor } from "./remedies.js";

const MOST_STEPS = 3;
const MOST_TRIED = 24;
// Text that has three lines of less than this width is squeezed, which mends nothing.
const SQUEEZED_EMS = 7;

/**
 * The few edits that rid the page of the faults of one `kind` in one `family`, at its present width, and bring no other.
 * Empty if there are none. The page is left as it was.
 * @param {{ kind: string, family: string }} request
 */
export default function tryRemedies({ kind, family }) {
  const start = assess(kind, family, null);
  const [chosen, undo] = [[], []];
  for (let now = start; now.own.length && chosen.length < MOST_STEPS; ) {
    let best = null;
    for (const remedy of remediesFor(now.own[0], now.layout).slice(0, MOST_TRIED)) {
      const kin = familyOf(remedy.box.element);
      const elements = now.layout.boxes.map((box) => box.element).filter((each) => familyOf(each) === kin);
      const restore = restyle(elements, remedy.style);
      const tried = { remedy, elements, ...assess(kind, family, start) };
      restore();
      if (tried.cost < (best ?? now).cost - 0.01) best = tried;
      if (!tried.cost) break;
    }
    if (!best) break;
    undo.push(restyle(best.elements, best.remedy.style));
    chosen.push(best);
    now = best;
  }
  for (const restore of undo.reverse()) restore();
  if (chosen.at(-1)?.cost !== 0) return [];
  return chosen.flatMap(({ remedy, elements }) =>
    Object.entries(remedy.style).map(([property, value]) => ({
      nodes: [...new Set([remedy.box.element, ...elements])].map(idOf),
      property,
      value,
      is_fluid: !!remedy.isFluid,
    })),
  );
}

/** The cost counts what is left of the fault, and whatever is worse than at the `start`. */
function assess(kind, family, start) {
  const layout = readLayout();
  const faults = layoutFaults(layout).map((fault) => ({
    ...fault,
    key: `${fault.kind} ${familyOf(fault.box.element)}`,
  }));
  const own = faults.filter((fault) => fault.key === `${kind} ${family}`);
  const keys = new Set(faults.map((fault) => fault.key));
  const squeezed = [...Map.groupBy(layout.lines, (line) => line.node).values()].filter(
    (lines) =>
      lines.length >= 3 &&
      lines.every(({ left, right, box }) => right - left < SQUEEZED_EMS * parseFloat(box.style.fontSize)) &&
      parseFloat(lines[0].box.style.fontSize) < 24,
  ).length;
  const fresh = start ? faults.filter((fault) => !start.keys.has(fault.key)) : [];
  const worse = Math.max(0, squeezed - (start?.squeezed ?? squeezed));
  const weight = (some) => (some.length ? 1 + Math.log1p(Math.max(...some.map((fault) => fault.amount))) : 0);
  return { layout, own, keys, squeezed, cost: 2 * weight(own) + weight(fresh) + (worse ? 2 : 0) };
}

/** Returns what takes it back. @param {import("../lib/dom.js").PageElement[]} elements @param {Record<string, string>} style */
function restyle(elements, style) {
  const before = elements.map((element) => attribute(element, "style"));
  for (const element of elements) {
    for (const [name, value] of Object.entries(style)) native(element).style.setProperty(name, value, "important");
  }
  return () => {
    for (const [at, element] of elements.entries()) {
      native(element).style.cssText = before[at] ?? "";
      if (before[at] === null && attribute(element, "style") !== null) native(element).removeAttribute("style");
    }
  };
}
