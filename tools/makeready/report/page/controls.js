// The attempt, the view and the slider of each comparison. A reload finds them as they were left.

/** @param {ParentNode} within @param {string} selector */
const select = (within, selector) => /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(selector)]);

/** The key holds the time of the latest attempt, so a page that is written anew opens on its news. */
function remembered(proof, choices) {
  try {
    if (choices) sessionStorage.setItem(proof.dataset.memory, JSON.stringify(choices));
    return JSON.parse(sessionStorage.getItem(proof.dataset.memory)) ?? {};
  } catch {
    // A sandboxed frame has no storage.
    return {};
  }
}

/** @param {HTMLElement} proof */
function show(proof) {
  const choices = {};
  for (const input of select(proof, "[data-sets]")) {
    if (input.type === "checkbox") choices[input.dataset.sets] = input.checked;
    else if (input.type === "range" || input.checked) choices[input.dataset.sets] = input.value;
  }
  proof.dataset.view = choices.view ?? "build";
  proof.style.setProperty("--mix", String((choices.mix ?? 50) / 100));
  for (const part of select(proof, "[data-shot]")) part.hidden = part.dataset.shot !== choices.shot;
  remembered(proof, choices);
}

/** @param {HTMLElement} proof */
function restore(proof) {
  const choices = remembered(proof);
  for (const input of select(proof, "[data-sets]").filter((each) => each.dataset.sets in choices)) {
    const choice = choices[input.dataset.sets];
    if (input.type === "range") input.value = choice;
    else input.checked = input.type === "checkbox" ? choice : input.value === choice;
  }
  show(proof);
}

/** A finger moves the divider only by its handle. Anywhere else it scrolls. @param {HTMLElement} proof */
function letDrag(proof) {
  const [stage] = select(proof, ".stage");
  const [range] = select(proof, "[type=range]");
  const follow = (event) => {
    const { left, width } = stage.getBoundingClientRect();
    range.valueAsNumber = (100 * (event.clientX - left)) / width;
    show(proof);
  };
  let dragging = null;
  stage.addEventListener("pointerdown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (proof.dataset.view !== "slider" || event.button !== 0 || target.closest("a")) return;
    if (event.pointerType !== "mouse" && !target.closest(".handle")) return;
    dragging = event.pointerId;
    stage.setPointerCapture(dragging);
    if (!target.closest(".handle")) follow(event);
  });
  stage.addEventListener("pointermove", (event) => event.pointerId === dragging && follow(event));
  stage.addEventListener("lostpointercapture", () => {
    dragging = null;
  });
}

function setUpControls() {
  for (const proof of select(document, ".proof")) {
    restore(proof);
    letDrag(proof);
    proof.addEventListener("input", () => show(proof));
  }
}

setUpControls();
document.addEventListener("review-replaced", setUpControls);
