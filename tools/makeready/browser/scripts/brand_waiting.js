// What below the fold has yet to show: "scroll" for content that a script reveals, "images" for lazy ones.
() => {
  const below = (element) => makeready.rectOf(element).top > innerHeight && makeready.rectOf(element).width > 0;
  const awaitsReveal = (element) => {
    if (makeready.isPainted(element) || !makeready.isPainted(element.parentElement) || !below(element)) return false;
    return /static|relative/.test(getComputedStyle(element).position) && makeready.rectOf(element).height > 20;
  };
  if ([...document.querySelectorAll("body *:not(svg *, input, option)")].some(awaitsReveal)) return "scroll";
  if ([...document.querySelectorAll("img[data-src]:not([src])")].some(below)) return "scroll";
  return [...document.images].some((image) => image.loading === "lazy" && !image.complete && below(image)) ? "images" : null;
}
