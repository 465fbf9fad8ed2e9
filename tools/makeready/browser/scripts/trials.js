// Tries changes on top of the stylesheet `base`, and says for each which of the watched values it changes.
// Watched are the edges of words and elements, then computed styles as [element id, pseudo, property].
({ base, trials, words = [], nodes = [], styles = [] }) => {
  const { scene, sheets, rectOf, rgba } = makeready;
  for (const layer of ["repair", "trial"]) {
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
  const [repair, trial] = [sheets.get("repair"), sheets.get("trial")];
  const write = (sheet, css) => sheet.text === css || sheet.replaceSync((sheet.text = css));
  function setInline([ids, property, value]) {
    return ids.map((id) => {
      const element = scene.elements[id];
      const [style, had] = [element.style, element.hasAttribute("style")];
      const before = style.cssText;
      style.setProperty(property, value, "important");
      return () => (had ? (style.cssText = before) : element.getAttribute("style") && element.removeAttribute("style"));
    });
  }

  write(repair, base);
  const start = read();
  // A trial adds `css`, or sets styles `inline`, or puts a `whole` stylesheet in place of the base.
  const changes = trials.map(({ css = "", inline = [], whole = base }) => {
    write(repair, whole);
    write(trial, css);
    const undo = inline.flatMap(setInline);
    const [places, values] = [[], []];
    read().forEach((value, place) => value !== start[place] && (places.push(place), values.push(value)));
    for (const step of undo.reverse()) step();
    return [places, values];
  });
  write(repair, base);
  write(trial, "");
  return { start, changes };
}
