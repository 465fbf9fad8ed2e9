// Reading CSS text that the browser has serialized.

/** Splits at `separator` outside brackets and quotes. @param {string} text @param {string} separator */
export function split(text, separator) {
  const parts = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/\\.|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|./gs)) {
    depth += Number("([".includes(token)) - Number(")]".includes(token));
    if (token === separator && !depth) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** The shorthand that sets a face on a canvas. @param {Lettering} lettering */
export const fontOf = ({ italic, weight, size, family }) => `${italic ? "italic " : ""}${weight} ${size}px ${family}`;

/** @typedef {{ family: string, size: number, weight: number, italic: boolean, tracking?: number }} Lettering */
