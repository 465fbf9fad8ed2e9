// The elements that rows of the census refer to by number.
(numbers) =>
  numbers.map((number) => {
    const { element, property, written } = makeready.brand.examples[number];
    return { selector: makeready.selectorFor(element), property, written, box: makeready.boxOf(element) };
  })
