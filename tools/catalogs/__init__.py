"""Scripts that build the shipped catalogs of typefaces and icons from npm packages. They are not in the wheel."""
