/**
 * Holds variables at their values, so that no tried edit of one has any effect. An animation does so unseen by the cascade.
 * @param {{ names: string[] }} request
 */
export default function pinVariables({ names }) {
  const style = getComputedStyle(document.documentElement);
  const frame = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));
  document.documentElement.animate([frame, frame], { fill: "forwards" });
}
