import { isPainted, textNodesOf } from "../lib/dom.js";
import { scene } from "../lib/scene.js";
import { ownSheet } from "../lib/sheets.js";

/**
 * For each stylesheet of `trials`: by how many pixels, in all, the page's texts lie from where `goal` puts them.
 * @param {{ goal: string, trials: string[] }} request
 */
export default function measureDistances({ goal, trials }) {
  const texts = scene.markup
    .filter(isPainted)
    .flatMap(textNodesOf)
    .filter((node) => node.data.trim());
  const [sheet, range] = [ownSheet("patch"), new Range()];
  const edgesUnder = (css) => {
    sheet.replaceSync(css);
    return texts.flatMap((node) => {
      range.selectNode(node);
      const { left, top, right, bottom } = range.getBoundingClientRect();
      return [left, top, right, bottom];
    });
  };
  const wanted = edgesUnder(goal);
  const distances = trials.map((css) =>
    edgesUnder(css).reduce((sum, edge, at) => sum + Math.abs(edge - wanted[at]), 0),
  );
  sheet.replaceSync("");
  return distances;
}
