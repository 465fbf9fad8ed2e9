({ layer, css }) => {
  if (!makeready.sheets.has(layer)) makeready.sheets.set(layer, new CSSStyleSheet());
  const sheet = makeready.sheets.get(layer);
  sheet.replaceSync(css);
  if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}
