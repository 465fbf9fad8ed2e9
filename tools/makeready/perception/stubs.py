"""Markup to start from, for a region or component that the page lacks."""

from html import escape

from makeready.models.goal import Assertion

_LINKS = '<a href="#">One</a> <a href="#">Two</a> <a href="#">Three</a>'
_CARD = '<article style="padding: 16px; border: 1px solid; border-radius: 8px"><h3>{}</h3><p>%s</p></article>'
STUBS = {
    "header": '<header style="padding: 16px"><strong>{}</strong></header>',
    "footer": "<footer><small>{}</small></footer>",
    "sidebar": '<aside style="float: %s; width: 240px; min-height: 100vh"><nav style="display: grid">'
    + _LINKS
    + "</nav></aside>",
    "main": "<main><p>{}</p></main>",
    "hero": '<section style="padding: 96px 0; text-align: center"><h1 style="font-size: 56px">{}</h1></section>',
    "grid": '<div style="display: grid; grid-template-columns: repeat(%s, 1fr); gap: 16px"><!-- items --></div>',
    "navigation": f"<nav>{_LINKS}</nav>",
    "headline": "<h1>{}</h1>",
    "heading": "<h2>{}</h2>",
    "subtitle": "<p>{}</p>",
    "line": "<p>{}</p>",
    "link": '<a href="#">{}</a>',
    "button": '<button type="button">{}</button>',
    "card": _CARD % "Text",
    "pricing card": _CARD % "$0",
    "stat card": _CARD % '<strong style="font-size: 2em">42</strong>',
    "stat": '<div><strong style="font-size: 2em">42</strong> {}</div>',
    "breadcrumb": '<nav aria-label="Breadcrumb"><a href="/">Home</a> / <span aria-current="page">{}</span></nav>',
    "logo": '<a class="logo" href="/">{}</a>',
    "image": '<img src="image.jpg" alt="{}" width="320" height="200">',
    "icon": '<svg width="24" height="24" aria-hidden="true"><circle cx="12" cy="12" r="8"/></svg>',
    "avatar": '<img src="avatar.jpg" alt="{}" width="40" height="40" style="border-radius: 50%">',
    "badge": '<span style="padding: 2px 8px; border: 1px solid; border-radius: 99px; font-size: 12px">{}</span>',
    "search": '<input type="search" aria-label="Search" placeholder="Search">',
    "form": '<form><label>{} <input name="field"></label> <button>Send</button></form>',
    "input": '<label>{} <input type="text"></label>',
    "password": '<label>{} <input type="password"></label>',
    "textarea": "<label>{} <textarea></textarea></label>",
    "checkbox": '<label><input type="checkbox"> {}</label>',
    "radio": '<label><input type="radio"> {}</label>',
    "toggle": '<label><input type="checkbox" role="switch"> {}</label>',
    "slider": '<label>{} <input type="range"></label>',
    "dropdown": "<select><option>{}</option></select>",
    "table": "<table><tr><th>{}</th></tr><tr><td>Value</td></tr></table>",
    "chart": '<svg width="320" height="160" aria-label="{}"><path d="M0 160 320 0" stroke="currentColor"/></svg>',
    "list": "<ul><li>One</li><li>Two</li></ul>",
    "tabs": '<div role="tablist"><button role="tab">One</button><button role="tab">Two</button></div>',
    "pagination": '<nav aria-label="Pagination"><a href="#">1</a> <a href="#">2</a></nav>',
    "alert": '<div role="alert">{}</div>',
    "modal": "<dialog open>{}</dialog>",
    "progress": '<progress value="0.5"></progress>',
    "accordion": "<details><summary>{}</summary>Text</details>",
    "video": '<video src="video.mp4" controls></video>',
    "code": "<pre><code>{}</code></pre>",
    "quote": "<blockquote>{}</blockquote>",
    "divider": "<hr>",
}


def stub_for(claim: Assertion) -> str:
    label = claim.marks[0].text if claim.marks else claim.value if claim.aspect == "label" else claim.kind.capitalize()
    stub = STUBS.get(claim.kind, '<section aria-label="{}">{}</section>')
    if claim.kind == "sidebar":
        stub %= "right" if claim.value == "right" else "left"
    elif claim.kind == "grid":
        stub %= claim.value if claim.aspect == "columns" and claim.value.isdecimal() else 3
    return stub.replace("{}", escape(label))
