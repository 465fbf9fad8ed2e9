"""Each kind of file that can be a comp, drawn as a picture with what it says of itself."""
