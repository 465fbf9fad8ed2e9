// Tries stylesheets on top of `base`, and says for each which of the watched values it changes.
// Watched are the edges of words and elements, then computed styles as [element id, pseudo, property].
({ base, trials, words = [], nodes = [], styles = [] }) => {
  const { scene, sheets, rectOf, rgba } = makeready;
  for (const layer of ["patch", "trial"]) {
    if (!sheets.has(layer)) sheets.set(layer, new CSSStyleSheet());
    if (!document.adoptedStyleSheets.includes(sheets.get(layer))) document.adoptedStyleSheets.push(sheets.get(layer));
  }
  const computed = styles.map(([id, pseudo]) => getComputedStyle(scene.elements[id], pseudo));
  const read = () => {
    const values = [];
    const add = (rect) => values.push(rect.left, rect.top, rect.right, rect.bottom);
    for (const id of words) add(scene.ranges[id].getClientRects()[0] ?? new DOMRect());
    for (const id of nodes) add(rectOf(scene.elements[id]));
    styles.forEach(([, , property], place) => {
      const value = computed[place].getPropertyValue(property);
      values.push(/^[^-].*color$|^color$/.test(property) ? rgba(value).join(" ") : value);
    });
    return values;
  };
  const [patch, trial] = [sheets.get("patch"), sheets.get("trial")];
  patch.replaceSync(base);
  const start = read();
  const changes = trials.map(({ css, whole }) => {
    // `whole` stands in for the base, to try the page without one of its edits.
    if (whole) patch.replaceSync(css);
    trial.replaceSync(whole ? "" : css);
    const [places, values] = [[], []];
    read().forEach((value, place) => value !== start[place] && (places.push(place), values.push(value)));
    if (whole) patch.replaceSync(base);
    return [places, values];
  });
  trial.replaceSync("");
  return { start, changes };
}
