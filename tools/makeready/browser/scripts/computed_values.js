// For each { selector, property }, the computed value on the first element that matches.
(asked) =>
  asked.map(({ selector, property }) => {
    const element = document.querySelector(selector);
    return element ? getComputedStyle(element).getPropertyValue(property) : "";
  })
