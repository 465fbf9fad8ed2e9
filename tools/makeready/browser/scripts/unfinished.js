// Broken images anywhere, and stand-ins for content from `top` down.
(top) => {
  const { boxOf, elements, isPainted, selectorFor } = makeready;
  const FILLER = /lorem ipsum|dolor sit amet|\{\{[^{}]*\}\}|\[object Object\]|^(undefined|null|NaN|Invalid Date)$|^\[?(placeholder( text| image)?|(image|content|text) (goes )?here)\]?$/i;
  const MARKER = /\b(TODO|TBD|FIXME)\b/;
  const STOCK = /placehold|dummyimage|picsum\.photos|placekitten|loremflickr|fakeimg/i;
  const found = [];
  for (const element of elements()) {
    if (!isPainted(element)) continue;
    const box = boxOf(element);
    const isBelow = box.y + box.height > top;
    const report = (kind, text) => found.push({ kind, selector: selectorFor(element), text });
    if (element.localName === "img") {
      const source = element.currentSrc.replace(/^data:.*|[?#].*/s, "");
      if (element.complete && !element.naturalWidth && (box.width || element.currentSrc)) report("broken", element.currentSrc.slice(0, 300));
      else if (isBelow && STOCK.test(source)) report("placeholder", source.split("/").at(-1));
    }
    if (!isBelow || element.closest("code, pre, samp, kbd, textarea")) continue;
    const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data.trim());
    const filler = texts.map((text) => FILLER.exec(text) ?? MARKER.exec(text)).find(Boolean);
    if (filler) report("placeholder", filler[0].slice(0, 80));
  }
  return found.slice(0, 60);
}
