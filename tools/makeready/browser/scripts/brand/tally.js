// Counting values, with a few elements that show each.

import { kindOf } from "../lib/dom.js";

const MOST_EXAMPLES = 3;
const MOST_ROWS = 80;

/**
 * Rows refer to elements by number, so that a selector is worked out only for the few that a report names.
 * @type {{ element: Element, property: string, written?: string }[]}
 */
export const examples = [];

export class Tally {
  rows = new Map();
  /** @param {string | object} fields @param {Element} element @param {Record<string, number>} amounts */
  add(fields, element, property = "", amounts = {}) {
    const key = typeof fields === "string" ? fields : JSON.stringify(fields);
    if (!key) return;
    if (!this.rows.has(key)) {
      const row = { ...(typeof fields === "string" ? { value: fields } : fields), count: 0, examples: [] };
      this.rows.set(key, { row, kinds: new Set() });
    }
    const { row, kinds } = this.rows.get(key);
    row.count++;
    for (const name in amounts) row[name] = (row[name] ?? 0) + amounts[name];
    if (!element || kinds.size >= MOST_EXAMPLES) return;
    // Durations come in lists, and read as zero once the page is frozen.
    const written = property.endsWith("duration") ? getComputedStyle(element).getPropertyValue(property) : "";
    const kind = `${kindOf(element)} ${property}`;
    if (!kinds.has(kind)) row.examples.push(examples.push({ element, property, written }) - 1);
    kinds.add(kind);
  }
  sorted(most = MOST_ROWS) {
    const entries = [...this.rows].sort(([one, a], [other, b]) => b.row.count - a.row.count || (one < other ? -1 : 1));
    return entries.slice(0, most).map(([, { row }]) => row);
  }
}
