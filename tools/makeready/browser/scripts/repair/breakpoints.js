import { cascade } from "./cascade.js";

/**
 * The media queries that the page's rules stand under, the most used first.
 */
export default function readBreakpoints() {
  const queries = cascade.rules.flatMap((rule) => rule.wrappers.filter((wrapper) => wrapper.startsWith("@media ")));
  return [...Map.groupBy(queries, (query) => query)]
    .sort((one, other) => other[1].length - one[1].length)
    .map(([query]) => query);
}
