import { rgba } from "../lib/color.js";
import { cascade } from "./cascade.js";

const LONGEST_VALUE = 300;

/**
 * The custom properties that the whole page sees, with their values; colors as [r, g, b, a].
 */
export default function readTokens() {
  const style = getComputedStyle(document.body ?? document.documentElement);
  const names = [...cascade.declared.keys()].filter((name) => /^--(?!tw-)[\w-]+$/.test(name)).slice(0, 3000);
  return names.flatMap((name) => {
    const value = style.getPropertyValue(name).trim();
    const isColor =
      /^[#a-z]/i.test(value) && !/^(current|inherit|initial|unset)/i.test(value) && CSS.supports("color", value);
    return value && value.length < LONGEST_VALUE ? [{ name, value, color: isColor ? rgba(value) : null }] : [];
  });
}
