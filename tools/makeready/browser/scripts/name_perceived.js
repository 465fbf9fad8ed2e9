// For each group of perceived elements, the few selectors that together match exactly that group.
(groups) =>
  groups.map((ids) => {
    const { perceived, selectorFor, selectorForAll, attribute } = makeready;
    const elements = ids.map((id) => perceived[id]).filter((each) => each.getRootNode() === document);
    const whole = elements.length > 1 && selectorForAll(elements);
    if (whole) return [whole];
    const kinds = Map.groupBy(elements, (each) => `${each.localName} ${attribute(each, "class")}`);
    return [...kinds.values()].flatMap((kind) => selectorForAll(kind) ?? kind.slice(0, 8).map(selectorFor));
  })
