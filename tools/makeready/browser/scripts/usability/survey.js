import { idOf } from "../lib/scene.js";
import { boxAt } from "../page/layout.js";
import { takeLayout } from "../page/snapshot.js";
import { causeOf, layoutFaults } from "./faults.js";
import { smallTargets, smallTexts } from "./phone.js";
import { squeezes } from "./strains.js";
import { readTexts } from "./texts.js";

const MOST_FAULTS = 300;

/**
 * What is wrong at the present width. Sizes are judged where a least one is given.
 * @param {{ looking: import("../page/snapshot.js").Looking, textSize: number, tapSize: number, withTexts: boolean }} request
 */
export default function survey({ looking, textSize, tapSize, withTexts }) {
  const layout = takeLayout(looking);
  const small = [...(textSize ? smallTexts(layout, textSize) : []), ...(tapSize ? smallTargets(layout, tapSize) : [])];
  const faults = [...layoutFaults(layout), ...small, ...squeezes(layout)].slice(0, MOST_FAULTS);
  return {
    faults: faults.map((fault) => ({
      kind: fault.kind,
      node: idOf(fault.box.element),
      family: causeOf(fault),
      box: boxAt(fault.edges),
      amount: fault.amount,
      text: fault.text,
      other: fault.other && idOf(fault.other.element),
    })),
    texts: withTexts ? readTexts(layout) : [],
    shape: layout.boxes.reduce((sum, { rect }) => sum + Math.round(rect.x + 3 * rect.y + 7 * rect.width), 0),
  };
}
