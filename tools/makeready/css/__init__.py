"""What CSS says: its properties, values, shorthands and selectors. Pure."""
