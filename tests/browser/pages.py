"""Pages that report by color: green at the probed pixel means that they reached the right state."""

GREEN, RED, BLUE, WHITE = (0, 128, 0), (255, 0, 0), (0, 0, 255), (255, 255, 255)
TURN_GREEN = "document.body.style.background = 'green'"


def html(body="", css=""):
    return f"<!doctype html><style>body {{ margin: 0; font: 16px sans-serif }} {css}</style><body>{body}"


def color_at(still, x=390, y=150):
    return tuple(still.pixels[y, x])


def hang(request):
    request.hang()


def redirect(location):
    return lambda request: request.answer("", status=302, headers={"Location": location})
