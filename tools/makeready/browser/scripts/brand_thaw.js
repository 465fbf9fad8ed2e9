// Gives a frozen page its transitions back, so that an edit to one can be tried.
() => {
  makeready.frozen.disabled = true;
}
