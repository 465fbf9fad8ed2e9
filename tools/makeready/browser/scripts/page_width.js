() => Math.max(innerWidth, document.documentElement.scrollWidth, document.body?.scrollWidth ?? 0)
