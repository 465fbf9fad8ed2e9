// The winning declarations of `properties` on the scene's elements, and of the custom properties that they use.
(properties) => {
  const { scene, cascade, selectorFor } = makeready;
  const found = [];
  const waiting = new Set(properties);
  const exists = (element, pseudo) => !/before|after/.test(pseudo) || !/^(none|normal)$/.test(getComputedStyle(element, pseudo).content);
  const known = new Map();
  const isDrawn = (element, pseudo) => {
    if (!pseudo) return true;
    if (pseudo === "::placeholder") return element.matches(":placeholder-shown");
    if (!known.has(pseudo)) known.set(pseudo, new Map());
    if (!known.get(pseudo).has(element)) known.get(pseudo).set(element, exists(element, pseudo));
    return known.get(pseudo).get(element);
  };
  for (const property of waiting) {
    const slots = new Map();
    for (const [pseudo, held] of cascade.winnersOf(property)) {
      for (const element of scene.elements) {
        const declaration = held.get(element)?.declaration;
        if (!declaration || !isDrawn(element, pseudo)) continue;
        if (!slots.has(declaration)) slots.set(declaration, []);
        slots.get(declaration).push([scene.ids.get(element), pseudo]);
      }
    }
    for (const [declaration, won] of slots) {
      const { rule, name, important } = declaration;
      const authored = cascade.authored(rule.style, name);
      for (const [, variable] of authored.matchAll(/var\(\s*(--[\w-]+)/g)) waiting.add(variable);
      found.push({
        property,
        authored,
        slots: won,
        order: rule.order,
        selector: rule.element ? selectorFor(rule.element) : cascade.overriding(declaration, property),
        wrappers: rule.wrappers,
        important: important || !!rule.element,
        rule: rule.written ?? null,
        inline: !!rule.element,
      });
    }
  }
  return found;
}
