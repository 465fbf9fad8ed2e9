// Colors as the browser resolves them.

/** @typedef {[number, number, number, number]} Rgba */

const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const colors = new Map();
/** Any CSS color, in any color space, as sRGB [0-255, 0-255, 0-255, 0-1]. @param {string} color @returns {Rgba} */
export function rgba(color) {
  if (!colors.has(color)) {
    const plain = /^rgba?\(([\d.]+), ([\d.]+), ([\d.]+)(?:, ([\d.]+))?\)$/.exec(color);
    colors.set(color, plain ? [+plain[1], +plain[2], +plain[3], +(plain[4] ?? 1)] : painted(color));
  }
  return colors.get(color);
}

/** @param {string} color */
function painted(color) {
  const pixel = (fill) => {
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = "transparent";
    canvas.fillStyle = fill;
    canvas.fillRect(0, 0, 1, 1);
    return canvas.getImageData(0, 0, 1, 1).data;
  };
  // The canvas premultiplies, so the channels are read from an opaque copy.
  const [red, green, blue] = pixel(`rgb(from ${color} r g b / 1)`);
  return [red, green, blue, Math.round(pixel(color)[3] / 2.55) / 100];
}
