"""The workspace and its state folder. The only package that knows that folder's layout."""
