// A selector's specificity, as the browser's own cascade ranks it.

// A simple selector of each rank that matches anything, and what one of them counts for.
const RANKS = Object.entries({ ":not(#_)": 1e6, ":not(._)": 1e3, ":not(_)": 1 });
const MOST_OF_A_RANK = 255;
const XHTML = "http://www.w3.org/1999/xhtml";
const [host, probe] = ["div", "div"].map((tag) => document.createElementNS(XHTML, tag));
const contest = new CSSStyleSheet();
const stage = host.attachShadow({ mode: "closed" });
stage.append(probe);
stage.adoptedStyleSheets = [contest];
/** @type {Map<string, number>} */
const known = new Map();

/** Ids count a million, classes a thousand and types one. @param {string} selector Without a pseudo-element. */
export function specificityOf(selector) {
  if (!known.has(selector)) known.set(selector, measure(selector));
  return known.get(selector);
}

/** `:is(selector, *)` weighs as much as `selector`, and matches a probe. A rival grows until it would win. @param {string} selector */
function measure(selector) {
  const holdsAgainst = (rival) => {
    contest.replaceSync(`${rival} { order: 0 } :is(${selector}, *) { order: 1 }`);
    return getComputedStyle(probe).order === "1";
  };
  (document.head ?? document.documentElement).append(host);
  let [rival, total] = ["", 0];
  for (const [step, worth] of RANKS) {
    for (let count = 0; count < MOST_OF_A_RANK && holdsAgainst(rival + step); count++) {
      rival += step;
      total += worth;
    }
  }
  host.remove();
  return total;
}
