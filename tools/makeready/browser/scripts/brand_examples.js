// The elements that rows of the census refer to by number.
(numbers) =>
  numbers.map((number) => {
    const { element, property } = makeready.brand.examples[number];
    return { selector: makeready.selectorFor(element), property, box: makeready.boxOf(element) };
  })
