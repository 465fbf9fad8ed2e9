// Reads the stylesheets: variables, font faces, keyframes, breakpoints, and what they call primary.
// `foreign` has the text of the sheets from other origins, which the page itself may not read.
(foreign) => {
  const MOST_VARIABLES = 600;
  const { brand } = makeready;
  const styleRules = (brand.styleRules = []);
  const keyframes = (brand.keyframes = new Map());
  const faceRules = [];
  const widths = new Map();
  const read = new Set();
  let reducedMotion = false;

  function noteMedia(condition) {
    reducedMotion ||= condition.includes("prefers-reduced-motion");
    for (const [feature] of condition.matchAll(/\([^()]*width[^()]*\)/g)) {
      for (const [, number, unit] of feature.matchAll(/([\d.]+)(px|r?em)/g)) {
        const width = Math.ceil(number * (unit === "px" ? 1 : 16));
        widths.set(width, (widths.get(width) ?? 0) + 1);
      }
    }
  }
  function readRules(rules, base) {
    brand.each(rules, (rule) => {
      if (rule instanceof CSSStyleRule) styleRules.push(rule);
      else if (rule instanceof CSSFontFaceRule) faceRules.push({ style: rule.style, base });
      else if (rule instanceof CSSKeyframesRule) return keyframes.set(rule.name, rule);
      else if (rule instanceof CSSImportRule) return readSheet(rule.styleSheet);
      else if (rule instanceof CSSMediaRule) {
        if (rule.conditionText === "print") return;
        noteMedia(rule.conditionText);
      }
      if (rule.cssRules?.length) readRules(rule.cssRules, base);
    });
  }
  function readText(url) {
    const copy = new CSSStyleSheet();
    copy.replaceSync(foreign[url] ?? "");
    readRules(copy.cssRules, url);
  }
  function readSheet(sheet) {
    if (sheet.disabled || sheet.media.mediaText === "print") return;
    read.add(sheet.href);
    noteMedia(sheet.media.mediaText);
    try {
      readRules(sheet.cssRules, sheet.href ?? document.baseURI);
    } catch {
      readText(sheet.href);
    }
  }
  brand.each(new Set(makeready.roots().flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets])), readSheet);
  // What is left was imported by a foreign sheet.
  Object.keys(foreign).filter((url) => !read.has(url)).forEach(readText);

  const values = new Map();
  for (const element of [document.documentElement, document.body].filter(Boolean)) {
    for (const [name, value] of element.computedStyleMap()) {
      const text = name.startsWith("--") && !name.startsWith("--tw-") ? String(value).trim() : "";
      if (text && text.length <= 300 && !text.includes("url(")) values.set(name, text);
    }
  }
  const variables = [...values].sort(([one], [other]) => (one < other ? -1 : 1));

  // Themes often keep bare channels in a variable, for use inside rgb(), hsl() or oklch().
  function colorOf(value) {
    const channels = /^[\d.]+(deg)?,? [\d.]+%,? [\d.]+%$/.test(value) ? "hsl" : /^[\d.]+% [\d.]+ [\d.]+$/.test(value) ? "oklch" : "rgb";
    const color = [value, `${channels}(${value})`].find((each) => CSS.supports("color", each));
    return color && brand.withProbe("div", (probe, style) => ((probe.style.color = color), brand.hex(style.color)));
  }
  const named = [];
  const PRIMARY_VARIABLE = /^--(?:(?!on-|text-|bg-|border-|font-)[a-z]+-){0,3}(primary|brand|accent)(-(colou?r|500|base|default|main|primary))?$/i;
  for (const [name, value] of variables) {
    const word = PRIMARY_VARIABLE.exec(name)?.[1].toLowerCase();
    const color = word && colorOf(value);
    if (color?.length === 7) named.push({ source: word === "accent" ? "accent-variable" : "variable", value: color });
  }
  // The cascade decides what a primary button would look like, also on a page that shows none.
  const buttonClass = styleRules.map((rule) => /^\.([\w-]*?(?:btn|button))((?:--?|\.is-|\.)primary)(?:,|$)/.exec(rule.selectorText)).find(Boolean);
  if (buttonClass) {
    const [, base, variant] = buttonClass;
    const fill = brand.withProbe("button", (probe, style) => {
      probe.className = `${base} ${variant.startsWith(".") ? variant.slice(1) : base + variant}`;
      return brand.hex(style.backgroundColor);
    });
    if (fill.length === 7) named.push({ source: "declared-button", value: fill });
  }
  const link = brand.withProbe("a", (probe, style) => ((probe.href = "#"), brand.hex(style.color)));
  if (link.length === 7 && !brand.BROWSER_LINK.test(link)) named.push({ source: "declared-link", value: link });

  const states = [...document.fonts].map(({ family, weight, style, status }) => ({ family: brand.familyName(family), weight, style, status }));
  const fonts = states.map((state) => {
    const rules = faceRules.filter(({ style }) =>
      brand.familyName(style.fontFamily) === state.family && (style.fontWeight || "normal") === state.weight && (style.fontStyle || "normal") === state.style);
    const sources = state.status === "loaded" ? rules : [];
    const urls = sources.flatMap(({ style, base }) => [...style.src.matchAll(/url\("([^"]*)"\)/g)].map(([, url]) => URL.parse(url, base)?.href));
    return { ...state, family: state.family.slice(0, 80), urls: urls.filter(Boolean) };
  });

  // max-width: 767px and min-width: 768px are one breakpoint.
  const breakpoints = [...widths].filter(([width]) => width >= 240 && !widths.has(width + 1)).sort((one, other) => other[1] - one[1]);
  return {
    variables: Object.fromEntries(variables.slice(0, MOST_VARIABLES)),
    named: [...new Map(named.map((each) => [each.source + each.value, { ...each, count: 1 }])).values()],
    fonts: [...new Map(fonts.map((font) => [JSON.stringify(font), font])).values()],
    breakpoints: breakpoints.slice(0, 6).map(([width]) => width).sort((one, other) => one - other),
    reduced_motion: reducedMotion,
  };
}
