// How wide the page is under each stylesheet, tried in place of the patch.
(stylesheets) =>
  stylesheets.map((css) => {
    makeready.sheets.get("patch").replaceSync(css);
    return Math.max(innerWidth, document.documentElement.scrollWidth, document.body?.scrollWidth ?? 0);
  })
