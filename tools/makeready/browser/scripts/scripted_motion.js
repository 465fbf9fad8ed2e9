// The outermost elements that have moved, turned or been redrawn since the last call.
() => {
  const { boxOf, elements, isPainted, parentOf, selectorFor } = makeready;
  const thumbnail = new OffscreenCanvas(48, 48).getContext("2d", { willReadFrequently: true });
  function drawing(canvas) {
    try {
      thumbnail.reset();
      thumbnail.drawImage(canvas, 0, 0, 48, 48);
      return thumbnail.getImageData(0, 0, 48, 48).data.join();
    } catch {
      // Empty, or tainted by another origin's picture, which has now tainted the thumbnail too.
      thumbnail.canvas.width = 48;
      return "";
    }
  }
  const before = makeready.places ?? new Map();
  const now = (makeready.places = new Map());
  for (const element of elements()) {
    if (!isPainted(element)) continue;
    const { x, y } = boxOf(element);
    const style = getComputedStyle(element);
    // A counter's digits push the words after it about, which is no animation.
    const place = style.display === "inline" && element instanceof HTMLElement ? "" : [x.toFixed(1), y.toFixed(1)];
    now.set(element, String([place, style.transform, style.rotate, style.scale, element.localName === "canvas" && drawing(element)]));
  }
  const changed = new Set([...now.keys()].filter((element) => before.has(element) && before.get(element) !== now.get(element)));
  return [...changed].filter((element) => !changed.has(parentOf(element))).slice(0, 10).map(selectorFor);
}
