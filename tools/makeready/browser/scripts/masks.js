// Boxes to leave out of a comparison: the ignored elements, and the element that owns each moving patch.
({ ignore, moving }) => {
  const { rectOf, isPainted, selectorFor } = makeready;
  const boxOf = (element) => rectOf(element).toJSON();
  const matches = ignore.map((selector) => makeready.roots().flatMap((root) => [...root.querySelectorAll(selector)]));
  const ignored = matches.flat().filter(isPainted).map(boxOf);
  const holds = (outer, inner) =>
    outer.x <= inner.x + 2 && outer.y <= inner.y + 2 &&
    outer.x + outer.width >= inner.x + inner.width - 2 && outer.y + outer.height >= inner.y + inner.height - 2;
  const area = (box) => box.width * box.height;
  const patches = moving.filter((patch) => !ignored.some((box) => holds(box, patch)));
  const painted = patches.length ? [...makeready.elements()].filter(isPainted).map((each) => [each, boxOf(each)]) : [];
  const names = new Set();
  const restless = [];
  for (const patch of patches) {
    const owners = painted.filter(([, box]) => holds(box, patch));
    const [owner, box] = owners.reduce((best, each) => (area(each[1]) <= area(best[1]) ? each : best), owners[0]) ?? [];
    // A clock's other digits will change too. A container that merely holds the patch will not.
    restless.push(owner && !owner.childElementCount ? box : patch);
    names.add(owner ? selectorFor(owner) : "the page");
  }
  const unmatched = ignore.filter((_, place) => !matches[place].length);
  return { ignored, restless, movers: [...names], unmatched, scrolled: Math.round(scrollY) };
}
