/**
 * Style attributes as the browser spells them.
 * @param {{ attributes: string[] }} request
 */
export default function spellStyles({ attributes }) {
  const { style } = document.createElement("div");
  return attributes.map((written) => {
    style.cssText = written;
    return style.cssText;
  });
}
