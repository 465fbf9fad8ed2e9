"""Pages for the loop's tests. Their class names say nothing, or the wrong thing."""

DASHBOARD_WORDS = "dark theme dashboard with 3-column grid, left sidebar nav, header with breadcrumbs"
CARD_WORDS = "minimal card with rounded corners, subtle shadow, 16px padding, sans-serif typography"

DASHBOARD = """<!doctype html><meta charset="utf-8">
<style>
body { margin: 0; display: flex; background: #14161c; color: #e8e8ec; font: 15px/1.5 sans-serif }
.a { width: 220px; height: 100vh; background: #20242e }
.a a { display: block; padding: 10px 16px; color: #9cc0ff; text-decoration: none }
.b { flex: 1 }
.c { display: flex; justify-content: space-between; padding: 16px; border-bottom: 1px solid #444 }
.c a { color: #9cc0ff }
h1 { margin: 24px; font: 700 36px serif }
.sidebar { display: grid; grid-template-columns: repeat(3, 1fr); gap: 24px; margin: 24px }
.d { padding: 24px; border-radius: 10px; background: #2a2f3b }
.e { display: inline-block; margin: 0 24px; padding: 10px 20px; border-radius: 30px; background: #2563eb; color: #fff }
</style>
<div class="a"><a href="#1">Tides</a><a href="#2">Berths</a><a href="#3">Crew</a><a href="#4">Fuel</a></div>
<div class="b">
<div class="c"><div><a href="#5">Fleet</a> <span>/</span> <span>Today</span></div><input placeholder="Search"></div>
<h1>Morning sailings</h1>
<div class="sidebar"><div class="d">North pier is open all day</div><div class="d">South pier opens at nine</div>
<div class="d">East pier is closed for repair</div></div>
<a class="e" href="#6">Add a sailing</a></div>"""

STORY = """<!doctype html><meta charset="utf-8">
<style>
body { margin: 40px; font-family: serif }
#story { width: 300px; padding: 4px; background: #eef1f6; color: #14232e }
</style>
<p>Words of the frame around the story, which are many more than the story has, and in a serif face.</p>
<div id="story"><h3>Harbor pass</h3><p>Twelve crossings a month</p></div>"""

SHOP = """<!doctype html><meta charset="utf-8">
<style>
body { margin: 0; font: 18px/1.5 sans-serif; color: #20302a; background: #f4f1e8 }
header { padding: 20px 48px; background: #20302a; color: #fff }
main { padding: 48px }
h1 { margin: 0 0 24px; font-size: 48px }
ul { display: flex; gap: 24px; margin: 0; padding: 0; list-style: none }
li { flex: 1; padding: 24px; border-radius: 8px; background: #fff }
</style>
<header>Orchard Supply</header><main><h1>Trees for small gardens</h1>
<ul><li>Apples from 24 euros</li><li>Pears from 31 euros</li><li>Plums from 28 euros</li></ul></main>"""

LANDING = """<!doctype html><meta charset="utf-8">
<style>
body { margin: 0; font: 16px/1.5 sans-serif }
.a { padding: 20px } .a a { margin: 12px; color: #222 } .a [aria-current] { color: #d11 }
.p { --p: url("data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><circle r='90'/></svg>") }
.b { padding: 100px; color: #fff; background: linear-gradient(#0009, #0009), var(--p) 0 0 / cover no-repeat }
.c { display: flex } .c div { width: 50%; height: 220px } .c .p { background: var(--p) 0 0 / cover no-repeat }
.d { padding: 60px; background: #1a8a45 }
td { padding: 8px 60px } tr:nth-child(even) { background: #eee }
button { padding: 10px 20px; border: 0; background: #ccc }
</style>
<div class="a"><a href="#1" aria-current="page">Boats</a><a href="#2">Routes</a><a href="#3">Fares</a></div>
<div class="b p"><h1 style="font-size: 48px">Cross the bay</h1></div>
<table><tr><th>Pier<th>Time<tr><td>North<td>9:00<tr><td>South<td>9:30<tr><td>East<td>10:00</table>
<div class="c"><div class="p"></div><div>Every half hour</div></div>
<div class="c"><div>Bicycles go free</div><div class="p"></div></div>
<div class="d">"The best part of my working day."</div>
<form><p><input type="email"></p><label><input type="checkbox"> Keep me posted</label>
<button>Clear</button><button style="background: #2563eb">Join</button></form>
<footer style="padding: 30px">© Bay Ferries <a href="/go/mastodon">M</a></footer>"""
