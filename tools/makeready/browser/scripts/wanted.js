// The scene's elements that `selector` matches, and what `property: value` computes to on the first of them.
({ selector, property, value, longhands, most }) => {
  const { scene, rgba } = makeready;
  const isValid = CSS.supports(`selector(:is(${selector}))`) && CSS.supports(property, value);
  const elements = isValid ? [...document.querySelectorAll(selector)].filter((each) => scene.ids.has(each)) : [];
  if (!elements.length) return { nodes: [], values: [] };
  const [first] = elements;
  const written = first.style.cssText;
  first.style.setProperty("transition", "none", "important");
  first.style.setProperty(property, value, "important");
  const style = getComputedStyle(first);
  const values = longhands.map((name) => style.getPropertyValue(name)).map((each, place) => (/color$/.test(longhands[place]) ? rgba(each).join(" ") : each));
  first.style.cssText = written;
  if (!written) first.removeAttribute("style");
  return { nodes: elements.slice(0, most).map((each) => scene.ids.get(each)), values };
}
