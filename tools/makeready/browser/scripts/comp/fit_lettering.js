import { pause } from "../lib/dom.js";
import { fontOf, setPen } from "../lib/text.js";

const FINALISTS = 3;
// A face that is less like the comp's at a glance is not it: a closer study adds about 0.06 at the most.
const HOPELESS = 0.85;
const TIGHTEST_EM = -0.06;
const MARGIN = 4;
// What a candidate pays, in likeness, for each way in which it is less plain than it could be.
const PRICE = { size: 0.003, weight: 0.006, tracking: 0.012, italic: 0.02, half: 0.001, fraction: 0.004 };

/** @typedef {import("../lib/text.js").Lettering} Lettering */
/**
 * @typedef {object} Sample A stretch of the comp's ink.
 * @property {string} text
 * @property {Lettering | null} start
 * @property {number} scale
 * @property {number[]} edges
 * @property {string} color
 * @property {number} width
 * @property {number} height
 * @property {string} coverage A byte a pixel, in base64.
 */

/** @type {Map<string, number[]>} */
const knownWeights = new Map();

/**
 * For each sample of the comp's ink: the size, weight and tracking at which each family draws it best.
 * @param {{ samples: (Sample | null)[], families: string[] | null }} request
 */
export default async function fitLettering({ samples, families }) {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d", { willReadFrequently: true });

  function measure(text, lettering) {
    setPen(pen, lettering);
    const ink = pen.measureText(text);
    const [left, ascent] = [ink.actualBoundingBoxLeft, ink.actualBoundingBoxAscent];
    return { left, ascent, width: left + ink.actualBoundingBoxRight, height: ascent + ink.actualBoundingBoxDescent };
  }

  function softened(values, width, height) {
    const across = new Float32Array(values.length);
    const both = new Float32Array(values.length);
    for (let at = 1; at < values.length - 1; at++) across[at] = values[at - 1] + 2 * values[at] + values[at + 1];
    for (let at = width; at < width * (height - 1); at++)
      both[at] = across[at - width] + 2 * across[at] + across[at + width];
    return both;
  }

  /** Mean stroke thickness: twice the area over the outline's length. */
  function strokeOf(values, width) {
    let [area, outline] = [0, 1e-6];
    for (let at = width; at < values.length - width; at++) {
      const [across, down] = [values[at + 1] - values[at - 1], values[at + width] - values[at - width]];
      area += values[at];
      if (across || down) outline += Math.sqrt(across * across + down * down) / 2;
    }
    return (2 * area) / outline;
  }

  function fitter(sample) {
    const [width, height] = [sample.width + 2 * MARGIN, sample.height + 2 * MARGIN];
    const [left, top, right, bottom] = sample.edges.map((edge) => edge + MARGIN);
    const bytes = atob(sample.coverage);
    const raw = new Float32Array(width * height);
    for (let at = 0; at < bytes.length; at++) {
      raw[(Math.floor(at / sample.width) + MARGIN) * width + (at % sample.width) + MARGIN] = bytes.charCodeAt(at);
    }
    const target = softened(raw, width, height);
    const stroke = strokeOf(raw, width);
    const sums = (values) => {
      let [sum, squares] = [0, 0];
      for (let at = 0; at < values.length; at++) {
        sum += values[at];
        squares += values[at] * values[at];
      }
      return [sum, Math.sqrt(Math.max(squares - (sum * sum) / values.length, 1e-6))];
    };
    const [targetSum, targetSpread] = sums(target);
    Object.assign(canvas, { width, height });
    const peak = (before, at, after) => {
      const curve = before - 2 * at + after;
      return curve < 0 && at >= Math.max(before, after) ? -((after - before) ** 2) / (8 * curve) : 0;
    };

    /** How alike the drawing is to the comp's ink, and how wide its own ink is, in CSS pixels. */
    function draw(lettering) {
      const ink = measure(sample.text, lettering);
      pen.setTransform(1, 0, 0, 1, 0, 0);
      pen.clearRect(0, 0, width, height);
      const x = (left + right - ink.width * sample.scale) / 2 + ink.left * sample.scale;
      const y = Math.round((top + bottom - ink.height * sample.scale) / 2 + ink.ascent * sample.scale);
      pen.setTransform(sample.scale, 0, 0, sample.scale, x, y);
      pen.fillStyle = sample.color;
      pen.fillText(sample.text, 0, 0);
      const { data } = pen.getImageData(0, 0, width, height);
      const columns = new Float32Array(width);
      for (let at = 0; at < raw.length; at++) {
        raw[at] = data[4 * at + 3];
        if (raw[at] && raw[at] > columns[at % width]) columns[at % width] = raw[at];
      }
      const drawn = softened(raw, width, height);
      const [sum, spread] = sums(drawn);
      const shifts = [-width - 1, -width, -width + 1, -1, 0, 1, width - 1, width, width + 1];
      const products = new Float64Array(shifts.length);
      for (let at = width + 1; at < raw.length - width - 1; at++) {
        if (drawn[at]) for (let way = 0; way < 9; way++) products[way] += drawn[at] * target[at - shifts[way]];
      }
      const scores = [...products].map(
        (product) => (product - (sum * targetSum) / raw.length) / (spread * targetSpread),
      );
      const best = scores.indexOf(Math.max(...scores));
      const [row, column] = [best - (best % 3), best % 3];
      const between =
        peak(scores[row], scores[row + 1], scores[row + 2]) +
        peak(scores[column], scores[column + 3], scores[column + 6]);
      const full = Math.max(...columns);
      const first = columns.findIndex((value) => value >= 0.35 * full);
      const last = columns.findLastIndex((value) => value >= 0.35 * full);
      const fringe = (columns[first] + columns[last] + (columns[first - 1] ?? 0) + (columns[last + 1] ?? 0)) / full;
      const isWhole = first > 0 && last < width - 1;
      const across = isWhole ? last - first - 1 + fringe : ink.width * sample.scale;
      const likeness = Math.min(1, scores[best] + between);
      // Where the glyphs are not the comp's, likeness is mostly luck and favors bold. Extent and stroke say more.
      const off = (ours, theirs) => Math.abs(Math.log(Math.max(ours, 0.01) / theirs));
      const misfit =
        off(ink.height * sample.scale, bottom - top) +
        2 * off(across, right - left) +
        off(strokeOf(raw, width), stroke);
      return { likeness, fit: likeness - 3 * (1 - likeness) * Math.min(misfit, 1), width: across / sample.scale };
    }
    return { draw, width: (right - left) / sample.scale, height: (bottom - top) / sample.scale };
  }

  /** The weights at which a family really looks different. */
  async function weightsOf(family, italic, preferred) {
    const key = `${family} ${italic} ${preferred}`;
    if (!knownWeights.has(key)) {
      const seen = new Map();
      for (const weight of new Set([preferred, 400, 700, 300, 500, 600, 800, 900, 200])) {
        const lettering = { family, italic, weight, size: 200, tracking: 0 };
        // A font that fails to load is measured as its fallback.
        await Promise.race([Promise.allSettled([document.fonts.load(fontOf(lettering))]), pause(500)]);
        const shape = JSON.stringify([measure("Hamburg", lettering), measure("l.", lettering)]);
        if (!seen.has(shape)) seen.set(shape, weight);
      }
      knownWeights.set(key, [...seen.values()]);
    }
    return knownWeights.get(key);
  }

  async function fit(sample) {
    const { text, start } = sample;
    const { draw, width, height } = fitter(sample);
    const gaps = Math.max([...text].length - 1, 1);
    const usual = { weight: 400, italic: false, tracking: 0, ...start };
    const round = (value, step) => +(Math.round(value / step) * step).toFixed(3);
    const isUsualTracking = ({ tracking, size }) =>
      [0, usual.tracking, (usual.tracking * size) / (usual.size ?? size)].some(
        (each) => Math.abs(each - tracking) < 0.006,
      );
    const rated = (lettering) => {
      const drawing = draw(lettering);
      const { size, weight, italic } = lettering;
      let price = size === usual.size ? 0 : PRICE.size + (size % 1 ? (size % 0.5 ? PRICE.fraction : PRICE.half) : 0);
      price += PRICE.weight * Number(weight !== usual.weight) + PRICE.italic * Number(italic !== usual.italic);
      price += isUsualTracking(lettering)
        ? 0.001 * Number(lettering.tracking !== usual.tracking)
        : PRICE.tracking / (usual.tracking ? 4 : 1);
      return { lettering, ...drawing, worth: drawing.fit - price };
    };
    const bestOf = (list) => list.reduce((best, each) => (each.worth > best.worth ? each : best));
    const tracked = (lettering, drawnWidth = measure(text, lettering).width) => {
      const tracking = Math.max(lettering.tracking + (width - drawnWidth) / gaps, TIGHTEST_EM * lettering.size);
      return { ...lettering, tracking: round(tracking, 0.01) };
    };
    const sizes = (face) => {
      const large = measure(text, { ...face, size: 200, tracking: 0 });
      const byWidth = (tracking) => (200 * (width - tracking * gaps)) / large.width;
      return { byHeight: (200 * height) / large.height, byWidth };
    };
    const isSane = ({ size }) => size >= 4 && size <= 1000;
    const glance = (face) => {
      const { byHeight, byWidth } = sizes(face);
      const tries = [
        tracked({ ...face, size: round(byHeight, 0.5) || 4, tracking: 0 }),
        { ...face, size: round(byWidth(0), 0.5), tracking: 0 },
      ];
      return bestOf([{ worth: -9 }, ...tries.filter(isSane).map(rated)]);
    };
    const study = (face) => {
      const { byHeight, byWidth } = sizes(face);
      const step = byHeight < 18 ? 0.5 : byHeight < 50 ? 1 : 2;
      const near = [-3, -2, -1, 0, 1, 2].map((steps) => round(byHeight, step) + steps * step);
      const tries = [...new Set([...near, usual.size ?? near[0]])]
        .map((size) => ({ ...face, size, tracking: 0 }))
        .filter(isSane)
        .map((each) => tracked(each));
      for (const tracking of new Set([usual.tracking, 0])) {
        const size = byWidth(tracking);
        const around = [
          round(size, 1),
          round(size, 0.5) - 0.5,
          round(size, 0.5),
          round(size, 0.5) + 0.5,
          round(size, 0.1),
          usual.size ?? 0,
        ];
        tries.push(...[...new Set(around)].map((each) => ({ ...face, size: each, tracking })));
      }
      if (usual.tracking)
        tries.push(...near.map((size) => ({ ...face, size, tracking: (usual.tracking * size) / usual.size })));
      return bestOf([{ worth: -9 }, ...tries.filter(isSane).map(rated)]);
    };
    const polish = (found) => {
      const exact = tracked(found.lettering, found.width);
      const trackings = [1, 0.5, 0.1, 0.01 * exact.size, 0.01].map((step) => round(exact.tracking, step));
      const retracked = [...new Set(trackings)].map((tracking) => rated({ ...exact, tracking }));
      // Of nearly equal trackings, the roundest comes first and wins.
      const tidy = retracked.find((each) => each.worth > bestOf(retracked).worth - 0.002);
      const resized = [-0.4, -0.2, 0.2, 0.4].map((change) =>
        rated({ ...found.lettering, size: round(found.lettering.size + change, 0.1) }),
      );
      return bestOf([
        { ...found, worth: found.worth - (isUsualTracking(found.lettering) ? 0 : 0.002) },
        tidy,
        ...resized,
      ]);
    };

    const asItStands = start ? rated(start) : null;
    let finalists = [...new Set([...(families ?? []), start?.family].filter(Boolean))];
    if (finalists.length > FINALISTS) {
      const faces = (family) =>
        [{ weight: 400 }, { weight: 700 }, { weight: 400, italic: true }].map((each) => ({
          family,
          italic: false,
          ...each,
        }));
      const worths = new Map(finalists.map((family) => [family, bestOf(faces(family).map(glance)).worth]));
      finalists = finalists.sort((one, other) => worths.get(other) - worths.get(one)).slice(0, FINALISTS);
    }
    const fits = [];
    for (const family of [...finalists.filter((each) => each !== start?.family), ...(start ? [start.family] : [])]) {
      const isOwn = family === start?.family;
      if (isOwn && families && !fits.length) break;
      const tries = isOwn ? [asItStands] : [];
      for (const italic of [usual.italic, !usual.italic]) {
        if (tries.some((each) => each.likeness > (italic === usual.italic ? 0.995 : 0.9))) break;
        const weights = await weightsOf(family, italic, usual.weight);
        const looks = new Map(
          weights.map((weight) => [
            weight,
            isOwn && weights.length < 4 ? { worth: 0 } : glance({ family, italic, weight }),
          ]),
        );
        const likely = [...weights].sort((one, other) => looks.get(other).worth - looks.get(one).worth).slice(0, 3);
        const studied = [...new Set([weights[0], ...likely])]
          .filter((weight) => isOwn || looks.get(weight).likeness >= HOPELESS)
          .map((weight) => study({ family, italic, weight }));
        tries.push(...studied.filter((each) => "lettering" in each).map(polish));
      }
      if (tries.length) fits.push(bestOf(tries));
    }
    fits.sort((one, other) => other.worth - one.worth);
    return fits.map(({ lettering, likeness }) => ({ lettering, likeness }));
  }

  const answers = [];
  for (const sample of samples) answers.push(sample ? await fit(sample) : []);
  return answers;
}
