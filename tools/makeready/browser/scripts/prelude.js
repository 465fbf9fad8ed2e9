// Helpers for every other script, as the global `makeready` of our isolated world.
globalThis.makeready ??= (() => {
  const closedRoots = new WeakMap();
  const shadowOf = (element) => element.shadowRoot ?? closedRoots.get(element);
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host ?? null;

  // A form's own properties are shadowed by inputs of the same name, so attributes go through the prototype.
  const attribute = (element, name) => Element.prototype.getAttribute.call(element, name);
  const matches = (element, selector) => Element.prototype.matches.call(element, selector);
  const rectOf = (element) => Element.prototype.getBoundingClientRect.call(element);

  /** Every element below `root`, shadow trees included, each host before its tree. */
  function* elements(root = document) {
    for (const element of root.querySelectorAll("*")) {
      yield element;
      const shadow = shadowOf(element);
      if (shadow) yield* elements(shadow);
    }
  }

  const roots = () => [document, ...[...elements()].map(shadowOf).filter(Boolean)];
  const isPainted = (element) =>
    Element.prototype.checkVisibility.call(element, { opacityProperty: true, visibilityProperty: true });

  /** In document coordinates. */
  function boxOf(element) {
    const { x, y, width, height } = rectOf(element);
    return { x: x + scrollX, y: y + scrollY, width, height };
  }

  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const colors = new Map();
  /** Any CSS color, in any color space, as sRGB [0-255, 0-255, 0-255, 0-1]. */
  function rgba(color) {
    if (!colors.has(color)) {
      const plain = /^rgba?\(([\d.]+), ([\d.]+), ([\d.]+)(?:, ([\d.]+))?\)$/.exec(color);
      colors.set(color, plain ? [+plain[1], +plain[2], +plain[3], +(plain[4] ?? 1)] : painted(color));
    }
    return colors.get(color);
  }
  function painted(color) {
    const pixel = (fill) => {
      canvas.clearRect(0, 0, 1, 1);
      canvas.fillStyle = "transparent";
      canvas.fillStyle = fill;
      canvas.fillRect(0, 0, 1, 1);
      return canvas.getImageData(0, 0, 1, 1).data;
    };
    // The canvas premultiplies, so the channels are read from an opaque copy.
    const [red, green, blue] = pixel(`rgb(from ${color} r g b / 1)`);
    return [red, green, blue, Math.round(pixel(color)[3] / 2.55) / 100];
  }

  const GENERATED = /^(css|sc|jsx|svelte|ng|emotion)-|\d{4}|^[_:]|[a-z]\d[a-z]+\d/i;
  const UTILITY = /[:[/.!]|^-?([mp][trblxyse]?|[wh]|gap|text|bg|font|col|flex|items|justify|d|rounded|border)(-|$)/;
  const isReadable = (name) => name.length <= 40 && !GENERATED.test(name);

  /** Simple selectors that match `element`, the ones a person would pick first. */
  function namesOf(element) {
    const id = attribute(element, "id");
    const tag = String(element.localName).length > 80 ? "*" : CSS.escape(String(element.localName));
    const classes = (attribute(element, "class") ?? "").split(/\s+/).filter((name) => name && isReadable(name));
    const own = classes.filter((name) => !UTILITY.test(name)).slice(0, 4).map((name) => `.${CSS.escape(name)}`);
    const utilities = classes.filter((name) => UTILITY.test(name) && /^[\w-]+$/.test(name)).slice(0, 3);
    const names = id && isReadable(id) ? [`#${CSS.escape(id)}`] : [];
    names.push(...own, ...own.slice(1).map((name) => own[0] + name));
    names.splice(/^(div|span)$/.test(tag) || own.length ? names.length : 0, 0, tag);
    return [...names, ...utilities.map((name) => `${tag}.${CSS.escape(name)}`)];
  }

  /** A selector for exactly the elements of `group`, or null if there is no short one. */
  function selectorForAll(group) {
    const root = group[0].getRootNode();
    const isExact = (selector) => {
      const found = root.querySelectorAll(selector);
      return found.length === group.length && group.every((element) => matches(element, selector));
    };
    const names = namesOf(group[0]).filter((name) => group.every((element) => matches(element, name)));
    const alone = names.find((name) => !/^(div|span)$/.test(name) && isExact(name));
    if (alone) return alone;
    let above = group[0].parentElement;
    for (let depth = 0; above && depth < 8; above = above.parentElement, depth++) {
      for (const outer of namesOf(above).filter((name) => !/^(div|span)$/.test(name))) {
        const joined = names.flatMap((name) => [`${outer} ${name}`, ...(depth ? [] : [`${outer} > ${name}`])]);
        const within = joined.find(isExact);
        if (within) return within;
      }
    }
    return null;
  }

  /** A selector for `element` alone, within its own document or shadow tree. */
  function selectorFor(element) {
    const named = selectorForAll([element]);
    if (named) return named;
    const parent = element.parentElement;
    const siblings = [...(parent ?? element.getRootNode()).querySelectorAll(parent ? ":scope > *" : "*")];
    const names = namesOf(element).filter((name) => !name.startsWith("#"));
    const isOnly = (selector) => siblings.filter((each) => matches(each, selector)).length === 1;
    const place = [...element.parentNode.children].indexOf(element) + 1;
    const position = place === 1 ? ":first-child" : element.nextElementSibling ? `:nth-child(${place})` : ":last-child";
    const step = names.find(isOnly) ?? names[0] + position;
    const isUnique = (selector) => element.getRootNode().querySelectorAll(selector).length === 1;
    // `a:nth-child(2)` may be unique today, but says nothing of where it is.
    if (!parent || (isUnique(step) && step.includes("."))) return step;
    return `${selectorFor(parent)} > ${step}`;
  }

  // Half an emoji would break the transport further on.
  const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);
  const scripts = {};
  const call = async (name, argument) => JSON.stringify((await scripts[name](argument)) ?? null, wellFormed);
  const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

  return {
    scripts, call, closedRoots, sheets: new Map(), shadowOf, parentOf, attribute, matches, rectOf, elements, roots,
    isPainted, boxOf, rgba, namesOf, selectorFor, selectorForAll, pause,
  };
})();
