// Keeps the logo's pictures visible while all else is hidden, or undoes that. Returns the box around them.
(shown) => {
  const { brand, boxOf } = makeready;
  if (!shown) {
    for (const [element, style] of brand.logoStyles) {
      element.style.cssText = style ?? "";
      if (style === null && element.getAttribute("style") !== null) element.removeAttribute("style");
    }
    return null;
  }
  brand.logoStyles = brand.logoMarks.map((element) => [element, element.getAttribute("style")]);
  for (const element of brand.logoMarks) element.style.setProperty("visibility", "visible", "important");
  return brand.logoMarks.map(boxOf);
}
