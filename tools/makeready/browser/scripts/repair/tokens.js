import { rgba } from "../lib/color.js";
import { cascade } from "./cascade.js";

/**
 * The custom properties that the whole page sees, with their values; colors as [r, g, b, a].
 */
export default function readTokens() {
  const style = getComputedStyle(document.body ?? document.documentElement);
  const names = [...cascade.declared.keys()].filter((name) => /^--(?!tw-)[\w-]+$/.test(name)).slice(0, 3000);
  return names.flatMap(
    /** @returns {object[]} */ (name) => {
      const value = style.getPropertyValue(name).trim();
      if (/^-?[\d.]+(px|rem)$/.test(value)) return [{ name, value }];
      return /^[#a-z]/i.test(value) && !/^(current|inherit|initial|unset)/i.test(value) && CSS.supports("color", value)
        ? [{ name, color: rgba(value) }]
        : [];
    },
  );
}
