// Nothing to refuse a page for, but nothing for a repair to bring.

import { rgba } from "../lib/color.js";
import { outwards } from "../page/layout.js";

const SQUEEZED_EMS = 7;
const LARGE_TYPE = 24;

/** @typedef {(layout: import("../page/layout.js").Layout) => import("./faults.js").Fault[]} Finder */

/** Text with three lines or more, and a word or two on each. @type {Finder} */
export const squeezes = ({ lines }) =>
  [...Map.groupBy(lines, (line) => line.node).values()]
    .filter((own) => {
      const size = own.length >= 3 ? parseFloat(own[0].box.style.fontSize) : LARGE_TYPE;
      return size < LARGE_TYPE && own.every(({ left, right }) => right - left < SQUEEZED_EMS * size);
    })
    .map(([line]) => ({ kind: "squeezed", box: line.box, edges: line, amount: 1 }));

/** Text that has run out of the bottom of its painted box. @type {Finder} */
export const spills = ({ lines }) =>
  lines.flatMap((line) => {
    const isPainted = ({ style }) => rgba(style.backgroundColor)[3] || style.backgroundImage !== "none";
    const other = line.box.isPlaced ? null : [...outwards(line.box)].find(isPainted);
    const hasLeft = other && !/^(html|body)$/.test(other.tag) && line.bottom > other.rect.bottom;
    return hasLeft ? [{ kind: "spilled", box: line.box, edges: line, amount: 1, other }] : [];
  });
