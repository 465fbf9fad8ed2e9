import { isUtility } from "../lib/selectors.js";
import { reading } from "./reading.js";

const MOST_DECLARATIONS = 2;

/** Those that are named as a utility class is, and do as little. @param {{ selectors: string[] }} request */
export default function findUtilities({ selectors }) {
  const isBrief = ({ style }) => (style.cssText.match(/(^|; )(?!--)[\w-]+:/g) ?? []).length <= MOST_DECLARATIONS;
  return selectors.filter(
    (each) => isUtility(each) && reading.styleRules.filter((rule) => rule.selectorText === each).every(isBrief),
  );
}
