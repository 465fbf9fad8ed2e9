// Transitions and animations of the rendered elements. Runs before the page is frozen, and after brand_sheets.
() => {
  const { brand } = makeready;
  const uses = new brand.Tally();
  const keyframes = new Map();
  const milliseconds = (time) => Math.round(parseFloat(time) * 1000) || 0;

  function propertiesOf(name) {
    const frames = [...(brand.keyframes.get(name)?.cssRules ?? [])];
    const stops = frames.flatMap((frame) => frame.keyText.split(", ").map((stop) => [stop, frame.style.cssText.slice(0, 300)]));
    if (frames.length) keyframes.set(name, { name: name.slice(0, 80), stops: Object.fromEntries(stops.slice(0, 24)) });
    return [...new Set(frames.flatMap((frame) => [...frame.style]))].sort();
  }
  function count(element, style) {
    // CSS repeats a short list until it is as long as the list of names.
    const nth = (list, place) => brand.layers(list)[place % brand.layers(list).length];
    for (const kind of ["transition", "animation"]) {
      if (style[`${kind}Duration`] === "0s") continue;
      brand.layers(kind === "transition" ? style.transitionProperty : style.animationName).forEach((name, place) => {
        const part = (suffix) => nth(style[kind + suffix], place);
        const duration = milliseconds(part("Duration"));
        if (name === "none" || !duration) return;
        const cadence = [`delay ${milliseconds(part("Delay"))}ms`];
        if (kind === "animation") cadence.push(`iterations ${part("IterationCount")}`, `direction ${part("Direction")}`, `fill ${part("FillMode")}`);
        const properties = kind === "transition" ? [name] : propertiesOf(name);
        uses.add({ kind, properties, duration, easing: brand.easing(part("TimingFunction")), cadence }, element, `${kind}-duration`);
      });
    }
  }
  // Opacity is left aside: an entrance may be at its first frame.
  brand.each(makeready.elements(), (element) => {
    if (Element.prototype.checkVisibility.call(element) && !brand.isIgnored(element)) count(element, getComputedStyle(element));
  });
  return { uses: uses.sorted(), keyframes: [...keyframes.keys()].sort().slice(0, 40).map((name) => keyframes.get(name)) };
}
