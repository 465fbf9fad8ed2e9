// Boxes as [left, top, right, bottom].

/** @param {DOMRect} rect */
export const edgesOf = ({ left, top, right, bottom }) => [left, top, right, bottom];
/** @param {number[]} edges */
export const asBox = ([left, top, right, bottom]) => ({ x: left, y: top, width: right - left, height: bottom - top });
/** What two boxes share. @param {number[]} one @param {number[]} other */
export const meet = (one, other) => one.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, other[side]));
