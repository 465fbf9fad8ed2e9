// A selector for each group of the scene's element ids: for exactly that group if there is one, else for its first.
(groups) =>
  groups.map((ids) => {
    const elements = ids.map((id) => makeready.scene.elements[id]);
    const host = elements[0].getRootNode().host;
    const selector = (elements.length > 1 && makeready.selectorForAll(elements)) || makeready.selectorFor(elements[0]);
    return host ? `${makeready.selectorFor(host)} >>> ${selector}` : selector;
  })
