"""Learn a design system from a site, export it, and hold pages to it."""
