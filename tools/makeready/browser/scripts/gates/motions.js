import { elements, kindOf, native, roots, tagOf } from "../lib/dom.js";
import { selectorFor } from "../lib/selectors.js";

/**
 * Every animation, transition and playing video. CSS animations are started again, since an entrance may be over.
 */
export default function findMotions() {
  const restart = new CSSStyleSheet();
  for (const root of roots()) root.adoptedStyleSheets = [...root.adoptedStyleSheets, restart];
  const running = () => roots().flatMap((root) => root.getAnimations());
  restart.replaceSync("@layer { *, ::before, ::after { animation-name: none !important } }");
  running();
  restart.replaceSync("");

  const found = new Map();
  const add = (element, pseudo, motion) => {
    const key = JSON.stringify([motion, kindOf(element), pseudo]);
    if (!found.has(key) && found.size < 200) found.set(key, { selector: selectorFor(element) + pseudo, ...motion });
  };
  const dashed = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  for (const animation of running()) {
    const effect = /** @type {KeyframeEffect} */ (animation.effect);
    if (!effect?.target || animation instanceof CSSTransition || animation.playState === "paused") continue;
    const frames = effect.getKeyframes().flatMap(Object.keys);
    const properties = [...new Set(frames)].filter((name) => !/^(offset|computedOffset|easing|composite)$/.test(name));
    const { duration, iterations } = effect.getComputedTiming();
    add(effect.target, effect.pseudoElement ?? "", {
      kind: "animation",
      name: (animation instanceof CSSAnimation ? animation.animationName : animation.id).slice(0, 60),
      properties: properties.map(dashed),
      // One that follows the scroll has no duration of its own.
      milliseconds: typeof duration === "number" ? duration : 1000,
      endless: iterations === Infinity,
    });
  }
  for (const element of elements()) {
    if (!native(element).checkVisibility()) continue;
    const style = getComputedStyle(element);
    const milliseconds = 1000 * Math.max(...style.transitionDuration.split(",").map(parseFloat));
    if (milliseconds && style.transitionProperty !== "none") {
      add(element, "", { kind: "transition", properties: style.transitionProperty.split(", "), milliseconds });
    }
    if (tagOf(element) === "video" && (!element.paused || element.autoplay))
      add(element, "", { kind: "video", endless: element.loop });
  }
  return [...found.values()];
}
