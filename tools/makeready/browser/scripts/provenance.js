({ subject, selector }) => {
  const MOST_CARRIERS = 200;
  const all = (query) => {
    try {
      const found = [...document.querySelectorAll(query)];
      return found.length ? found : makeready.roots().flatMap((root) => [...root.querySelectorAll(query)]);
    } catch {
      return [];
    }
  };
  const element = all(subject)[0];
  makeready.provenanceSubject = element;
  if (!element) return null;

  // Elements written alike can only be told apart in the markup by their order.
  const carrier = (each, name) => {
    // Any script that touches a style makes the browser respell the attribute, so styles are compared in its spelling.
    const read = (one) => (name === "style" ? one.style?.cssText : makeready.attribute(one, name)) ?? "";
    const value = read(each);
    const twins = [...each.getRootNode().querySelectorAll(`${CSS.escape(each.localName)}[${name}]`)].filter((one) => read(one) === value);
    const words = document.createTreeWalker(each, NodeFilter.SHOW_TEXT, (node) => (node.data.trim() ? 1 : 3)).nextNode();
    return { tag: each.localName, value, place: twins.indexOf(each), twins: twins.length, words: words?.data.trim().slice(0, 40) ?? "" };
  };
  const restyled = new Set([element, ...all(selector).slice(0, MOST_CARRIERS)]);
  return {
    style: carrier(element, "style"),
    classes: [...restyled].map((each) => carrier(each, "class")),
    rem: parseFloat(getComputedStyle(document.documentElement).fontSize),
  };
}
