// What one brand script leaves for the next.

import { native } from "../lib/dom.js";

/**
 * @typedef {object} Entry A painted element, with its setting.
 * @property {import("../lib/dom.js").PageElement} element
 * @property {string} tag
 * @property {CSSStyleDeclaration} style
 * @property {import("../lib/dom.js").Box} box
 * @property {string} names Its classes and id.
 * @property {Entry} [parent]
 * @property {Entry} [button] The button that it is, or lies in.
 * @property {string} [heading] The tag of the heading that it is, or lies in.
 * @property {string} [fill]
 * @property {string} [words]
 * @property {string} [glyph] What it writes in an icon font.
 * @property {boolean} [inLink]
 * @property {boolean} [inCode]
 * @property {boolean} [inNav]
 * @property {boolean} [inHeader]
 * @property {boolean} [inConsent]
 * @property {{ color: string | null, area: number }} [surface]
 */

export const reading = {
  /** @type {Entry[]} */
  painted: [],
  /** @type {CSSStyleRule[]} */
  styleRules: [],
  /** @type {Map<string, CSSKeyframesRule>} */
  keyframes: new Map(),
  /** @type {HTMLElement[]} */
  logoMarks: [],
};

/** @param {Element} element @param {string[]} ignore Selectors. */
export const isIgnored = (element, ignore) => ignore.length > 0 && native(element).closest(ignore.join(", ")) !== null;
