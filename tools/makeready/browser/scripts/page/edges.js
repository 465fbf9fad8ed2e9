// Boxes as [left, top, right, bottom].

import { rectOf } from "../lib/dom.js";
import { scene } from "../lib/scene.js";

/** The point of the viewport that boxes are measured from. A component's goes where the component does. */
export function corner() {
  if (!scene.origin) return [0, 0];
  const { left, top } = rectOf(scene.origin.element);
  return [Math.round(left) - scene.origin.x, Math.round(top) - scene.origin.y];
}

/** @param {DOMRect} rect @param {number[]} from */
export const edgesOf = ({ left, top, right, bottom }, [x, y] = corner()) => [left - x, top - y, right - x, bottom - y];
/** @param {number[]} edges */
export const asBox = ([left, top, right, bottom]) => ({ x: left, y: top, width: right - left, height: bottom - top });
/** What two boxes share. @param {number[]} one @param {number[]} other */
export const meet = (one, other) => one.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, other[side]));
