"""What in the comp is what on the page. Pure."""
