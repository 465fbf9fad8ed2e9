import { ownSheet } from "../lib/sheets.js";

/**
 * Applies `css` as if appended last, in place of what `layer` held.
 * @param {{ layer: string, css: string }} request
 */
export default function setCss({ layer, css }) {
  ownSheet(layer).replaceSync(css);
}
