"""One design whose every length is stated, as a page, as SVG and as Figma's nodes."""

SIZE = (1024, 768)
VIEWPORT = "1024x768"
# Letters that OCR cannot tell apart, so that only the file can give these words exactly.
CODE = "Berth Il1O0-lI"
LEAD = "Moorings for every kind of boat, with water and power at each berth and a launch that runs until midnight."
PAGE = f"""<!doctype html><meta charset="utf-8"><style>
body {{ margin: 0; font: 18px/28px "Liberation Sans"; color: #1c2b3a; background: #eef3f7 }}
header {{ height: 72px; padding: 0 48px; background: #12355b; color: #fff; font-size: 24px; line-height: 72px }}
main {{ padding: 48px }}
h1 {{ margin: 0 0 16px; font-size: 48px; line-height: 56px }}
p {{ width: 480px; margin: 0 0 32px }}
a {{ display: block; width: 200px; border-radius: 11px; background: #c2410c; color: #fff; line-height: 48px;
  text-align: center }}
section {{ display: flex; gap: 24px; margin-top: 40px }}
div {{ box-sizing: border-box; width: 300px; height: 120px; padding: 22px; border: 2px solid #b6c4d2;
  border-radius: 17px; background: #fff }}
</style><header>Harbor Office</header><main><h1>Tie up for the night</h1><p>{LEAD}</p><a>Reserve a berth</a>
<section><div>{CODE}</div><div style="text-transform: uppercase">Fuel dock</div></section></main>"""

SVG = f"""<svg xmlns="http://www.w3.org/2000/svg" width="1024" height="768" font-family="Liberation Sans"
 font-size="18" fill="#1c2b3a"><rect width="1024" height="768" fill="#eef3f7"/>
<rect width="1024" height="72" fill="#12355b"/><text x="48" y="43" font-size="24" fill="#fff">Harbor Office</text>
<g transform="scale(2)"><text x="24" y="81.5" font-size="24" font-weight="700">Tie up for the night</text></g>
<text><tspan x="48" y="212">Moorings for every kind of boat, with water and power at</tspan><tspan x="48"
 y="240">each berth and a launch that runs until midnight.</tspan></text>
<rect x="48" y="280" width="200" height="48" rx="11" fill="#c2410c"/>
<text x="148" y="310" text-anchor="middle" fill="#fff">Reserve a berth</text>
<text x="72" y="440">Covered by the card</text>
<g fill="#fff" stroke="#b6c4d2" stroke-width="2"><rect x="49" y="369" width="298" height="118" rx="16"/>
<rect x="373" y="369" width="298" height="118" rx="16"/></g>
<text x="72" y="412">{CODE}</text><text x="396" y="412">FUEL DOCK</text></svg>"""

# The frame lies somewhere on Figma's canvas.
LEFT, TOP = -3000, 520


def _solid(color):
    channels = {name: level / 255 for name, level in zip("rgb", bytes.fromhex(color[1:]), strict=False)}
    return [{"type": "SOLID", "blendMode": "NORMAL", "color": channels | {"a": 1}}] if color else []


def _node(kind, name, box, fill, **more):
    bounds = dict(zip(("x", "y", "width", "height"), (LEFT + box[0], TOP + box[1], *box[2:]), strict=True))
    required = {"scrollBehavior": "SCROLLS", "blendMode": "PASS_THROUGH", "effects": [], "fills": _solid(fill)}
    place = {"absoluteBoundingBox": bounds, "absoluteRenderBounds": bounds}
    return {"id": f"{box[0] + 7}:{box[1] + box[2]}", "name": name, "type": kind} | required | place | more


def _frame(name, box, fill, *children, **more):
    return _node("FRAME", name, box, fill, clipsContent=False, children=list(children), **more)


def _text(words, box, color="#1c2b3a", overrides=(), **style):
    usual = {"fontFamily": "Liberation Sans", "fontSize": 18, "fontWeight": 400, "letterSpacing": 0, "lineHeightPx": 28}
    return _node(
        "TEXT", words, box, color, characters=words, style=usual | style, lineTypes=["NONE"], lineIndentations=[0],
        characterStyleOverrides=list(overrides), styleOverrideTable={"5": {"textCase": "UPPER"}},
    )  # fmt: skip


def frame():
    card = {"strokes": _solid("#b6c4d2"), "strokeWeight": 2, "strokeAlign": "INSIDE", "cornerRadius": 17}
    # Two texts that OCR takes for one line.
    title = [
        _text(word, box, "#ffffff", fontSize=24, lineHeightPx=72)
        for word, box in (("Harbor", (48, 0, 74, 72)), ("Office", (128, 0, 63, 72)))
    ]
    label = _text("Reserve a berth", (84, 280, 128, 48), "#ffffff", lineHeightPx=48)
    padded = {"paddingLeft": 48, "paddingRight": 48}
    centered = {"primaryAxisAlignItems": "CENTER", "counterAxisAlignItems": "CENTER"}
    shouted = _text("Fuel dock", (396, 392, 252, 28), overrides=[5] * 9)
    children = [
        _frame("Top bar", (0, 0, 1024, 72), "#12355b", *title, layoutMode="HORIZONTAL", **padded),
        _text("Tie up for the night", (48, 120, 928, 56), fontSize=48, fontWeight=700, lineHeightPx=56),
        _text(LEAD, (48, 192, 480, 56)),
        _text("Old headline", (48, 600, 300, 28)) | {"visible": False},
        _frame("Button", (48, 280, 200, 48), "#c2410c", label, cornerRadius=11, layoutMode="HORIZONTAL", **centered),
        _frame(
            "Cards */ }", (48, 368, 624, 120), "",
            _frame("Card", (48, 368, 300, 120), "#ffffff", _text(CODE, (72, 392, 252, 28)), **card),
            _frame("Card", (372, 368, 300, 120), "#ffffff", shouted, **card),
            layoutMode="HORIZONTAL", itemSpacing=24,
        ),
    ]  # fmt: skip
    return _frame("Home", (0, 0, *SIZE), "#eef3f7", *children) | {"id": "1:2", "clipsContent": True}


def nodes_answer(nodes, version="100"):
    entry = {"components": {}, "componentSets": {}, "schemaVersion": 0, "styles": {}}
    return {
        "name": "Harbor", "role": "viewer", "lastModified": "2026-01-01T00:00:00Z", "editorType": "figma",
        "thumbnailUrl": "", "version": version, "nodes": {each["id"]: {"document": each} | entry for each in nodes},
    }  # fmt: skip
