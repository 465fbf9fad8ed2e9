"""What Tailwind 3 and 4 call things, and what a project has made of their theme."""
