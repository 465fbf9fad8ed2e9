import { pause } from "../lib/dom.js";

/** @type {Set<FontFace>} */
const added = new Set();

/**
 * Adds the given font files to the document, and names the page's own families that load.
 * @param {{ files: { alias: string, content: string, weight: string, italic: boolean }[] }} request
 */
export default async function loadFonts({ files }) {
  for (const { alias, content, weight, italic } of files) {
    const text = atob(content);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    const face = new FontFace(alias, bytes, { weight, style: italic ? "italic" : "normal" });
    // A file that the browser rejects is no face to try.
    const [{ status }] = await Promise.allSettled([face.load()]);
    if (status === "rejected") continue;
    added.add(face);
    document.fonts.add(face);
  }
  const own = [...document.fonts].filter((face) => !added.has(face) && /^U\+0-|U\+20-|U\+41-/i.test(face.unicodeRange));
  const loading = own
    .slice(0, 40)
    .filter((face) => face.status === "unloaded")
    .map((face) => face.load());
  await Promise.race([Promise.allSettled(loading), pause(1500)]);
  return [...new Set(own.filter((face) => face.status === "loaded").map((face) => face.family.replace(/^"|"$/g, "")))];
}
