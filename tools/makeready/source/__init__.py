"""From a rule in the browser to the file that wrote it, and from an edit to that file's new text."""
