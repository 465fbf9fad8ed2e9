import { frozen } from "../lib/sheets.js";

/**
 * Gives a frozen page its transitions back, so that an edit to one can be tried.
 */
export default function thaw() {
  frozen.disabled = true;
}
