// Ends every animation that has an end, rewinds the others, and hides the caret.
() => {
  const sheet = (makeready.frozen ??= new CSSStyleSheet());
  if (!sheet.cssRules.length) {
    sheet.replaceSync(
      "*, ::before, ::after { transition: none !important; caret-color: transparent !important;" +
        "scroll-behavior: auto !important }",
    );
  }
  for (const root of makeready.roots()) {
    for (const animation of root.getAnimations()) {
      if (animation.timeline !== document.timeline) continue;
      if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate) animation.finish();
      else animation.cancel();
    }
    for (const video of root.querySelectorAll("video")) {
      video.pause();
      if (video.currentTime) video.currentTime = 0;
    }
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [sheet, ...root.adoptedStyleSheets];
  }
}
