// Scrolls down to `limit` and back, so that lazy images load and reveals fire. Names an inner scroller.
async (limit) => {
  const MOST_STEPS = 40;
  const page = document.scrollingElement ?? document.documentElement;
  const frames = () =>
    Promise.race([new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))), makeready.pause(200)]);
  for (const image of document.querySelectorAll("img[loading=lazy], iframe[loading=lazy]")) image.loading = "eager";
  for (let step = 1; step <= MOST_STEPS; step++) {
    const end = Math.min(limit, page.scrollHeight) - innerHeight;
    const top = Math.min(end, step * innerHeight * 0.8);
    scrollTo({ top, behavior: "instant" });
    await frames();
    await makeready.pause(20);
    if (top >= end) break;
  }
  scrollTo({ top: 0, behavior: "instant" });
  await frames();
  const scrollsInside = (element) =>
    element.scrollHeight > element.clientHeight + 50 &&
    element.clientHeight * element.clientWidth > 0.4 * innerWidth * innerHeight &&
    /auto|scroll/.test(getComputedStyle(element).overflowY);
  const scroller = page.scrollHeight <= innerHeight + 1 && [...makeready.elements()].find(scrollsInside);
  return { height: page.scrollHeight, scroller: scroller ? makeready.selectorFor(scroller) : null };
}
