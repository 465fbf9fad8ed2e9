(action) => {
  try {
    return window.__makereadyClock[action]();
  } catch {
    return 0;
  }
}
