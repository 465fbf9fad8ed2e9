"""A comp as named, measured regions."""
