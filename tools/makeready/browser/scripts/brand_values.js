// Helpers for the other brand scripts, as `makeready.brand`: CSS values in one spelling, and counting.
(ignore) => {
  const MOST_EXAMPLES = 3;
  const MOST_ROWS = 80;
  // A shadow of more layers is a drawing.
  const MOST_LAYERS = 12;
  const LONGEST_EASING = 2000;
  const PILL_PX = 100;
  const COLOR = /#[\da-f]{3,8}\b|\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/gi;
  const BROWSER_LINK = /^#(0000ee|551a8b|9e9eff)$/;
  const round = (number) => Math.round(number * 100) / 100;
  const pair = (number) => Math.round(number).toString(16).padStart(2, "0");

  /** #rrggbb, #rrggbbaa if translucent, or "" if invisible. */
  function hex(color) {
    const [red, green, blue, alpha] = makeready.rgba(color);
    return alpha < 0.01 ? "" : `#${pair(red)}${pair(green)}${pair(blue)}${alpha < 1 ? pair(alpha * 255) : ""}`;
  }
  const layers = (list) => list.split(/,\s*(?![^(]*\))/);
  const withHex = (value) => value.replace(COLOR, (color) => hex(color) || "transparent");
  const rounded = (value) => value.replace(/-?[\d.]+(e[+-]?\d+)?(?=px)/g, (number) => round(+number));
  const shadow = (value) =>
    layers(rounded(withHex(value))).filter((layer) => /^#.*[1-9][\d.]*px/.test(layer)).slice(0, MOST_LAYERS).join(", ");
  /** Never cut short: an open parenthesis would swallow the rest of a token sheet. */
  const easing = (value) => (value.length <= LONGEST_EASING ? value : "linear");
  function radius({ borderRadius }, side = 0) {
    if (borderRadius === "0px") return "";
    const isPill = (length) => +length >= Math.max(PILL_PX, side / 2);
    return rounded(borderRadius).replace(/([\d.]+)px/g, (whole, length) => (isPill(length) ? "9999px" : whole));
  }
  /** The first side that has a visible border, and that border. */
  function border(style) {
    if (style.borderWidth === "0px") return [];
    for (const side of ["top", "bottom", "left", "right"]) {
      const [width, line, color] = ["width", "style", "color"].map((part) => style.getPropertyValue(`border-${side}-${part}`));
      const property = style.borderColor === color ? "border-color" : `border-${side}-color`;
      if (width !== "0px" && hex(color)) return [`${rounded(width)} ${line} ${hex(color)}`, hex(color), property];
    }
    return [];
  }
  const unescaped = (text) =>
    text.replace(/\\([\da-f]{1,2}) |\\(["\\])/g, (_, code, mark) => mark ?? String.fromCharCode(parseInt(code, 16)));
  /** A family's name as people know it: next/font wraps it in a hash. */
  const familyName = (name) =>
    unescaped(name.trim().replace(/^["']|["']$/g, "")).replace(/^__(.+?)(_Fallback)?_[\da-f]{6,}$/, (_, inner) => inner.replaceAll("_", " "));
  const families = (stack) => [...new Set((stack.match(/"(?:\\.|[^"])*"|[^,\s][^,]*/g) ?? []).map(familyName))];
  const isIconFont = (family) => /icon|awesome|glyph|symbols|feather|^fa-|dingbat/i.test(family);

  // Rows refer to elements by number, so that a selector is worked out only for the few that a report names.
  const examples = [];
  class Tally {
    rows = new Map();
    add(fields, element, property = "", amounts = {}) {
      const key = typeof fields === "string" ? fields : JSON.stringify(fields);
      if (!key) return;
      if (!this.rows.has(key)) {
        const row = { ...(typeof fields === "string" ? { value: fields } : fields), count: 0, examples: [] };
        this.rows.set(key, { row, kinds: new Set() });
      }
      const { row, kinds } = this.rows.get(key);
      row.count++;
      for (const name in amounts) row[name] = (row[name] ?? 0) + amounts[name];
      if (!element || kinds.size >= MOST_EXAMPLES) return;
      // Durations come in lists, and read as zero once the page is frozen.
      const written = property.endsWith("duration") ? getComputedStyle(element).getPropertyValue(property) : "";
      const kind = `${element.localName} ${makeready.attribute(element, "class")} ${property}`;
      if (!kinds.has(kind)) row.examples.push(examples.push({ element, property, written }) - 1);
      kinds.add(kind);
    }
    sorted(most = MOST_ROWS) {
      const entries = [...this.rows].sort(([one, a], [other, b]) => b.row.count - a.row.count || (one < other ? -1 : 1));
      return entries.slice(0, most).map(([, { row }]) => row);
    }
  }

  const ignored = ignore.join(", ");
  const isIgnored = (element) => Boolean(ignored && Element.prototype.closest.call(element, ignored));
  /** One odd node never ends a run. */
  function each(items, visit) {
    for (const item of items) {
      try {
        visit(item);
      } catch {}
    }
  }
  /** Calls `read` with an element that nobody sees, and that inherits from the body. */
  function withProbe(tag, read) {
    const probe = document.createElement(tag);
    probe.style.cssText = "position: absolute !important; visibility: hidden !important; transition: none !important";
    (document.body ?? document.documentElement).append(probe);
    try {
      return read(probe, getComputedStyle(probe));
    } finally {
      probe.remove();
    }
  }
  makeready.brand = {
    COLOR, BROWSER_LINK, round, hex, layers, withHex, shadow, easing, radius, border, familyName, families, isIconFont,
    examples, Tally, isIgnored, each, withProbe,
  };
}
