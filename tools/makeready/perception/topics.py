"""Words for what a thing is about, and for what a control is for."""

# Alone, as in "six products", these are the blocks that a page repeats.
REPEATED = (
    "feature, service, product, post, project, article, story, benefit, step, member, team member, event, course, "
    "recipe, job, listing, result, question, faq, episode, book, case study, entry, block, item"
)
# Alone, these keep their name, and are sought in classes, ids and labels.
NAMED = "filter, control, action, category, comment"
# Before a noun all of them claim nothing: an "order table" is a table.
TOPICS = (
    f"{REPEATED}, {NAMED}, person, people, user, customer, client, employee, order, task, todo, to do, offer, answer, "
    "skill, experience, award, activity, transaction, invoice, file, property, partner, sponsor, work, option, "
    "news, data, info, "
    "information, summary, overview, detail, status, sale, revenue, traffic, analytics, report, team, company, "
    "business, agency, startup, saas, marketing, ecommerce, e commerce, online, personal, corporate, admin, "
    "management, account, profile, settings, preferences, author, pricing, billing, payment, shipping, "
    "newsletter, welcome, intro, introduction, promo, promotional, featured, latest, recent, popular, related, "
    "supporting, legal, front, home, landing, index, error, weather, mission, value, location, resource, tool, "
    "integration, announcement, cookie, consent, feedback, support, documentation, mobile app, desktop app, about us"
)
# Before a control these name its purpose. The value is what its words, label, type or address must match.
PURPOSES = {
    "login": r"log ?in|sign ?in|log ?on",
    "logout": r"log ?out|sign ?out",
    "signup": r"sign ?up|regist|join|create",
    "subscribe": r"subscri|notify|sign ?up|join",
    "download": r"download",
    "upload": r"upload|file",
    "cart": r"cart|basket|bag",
    "checkout": r"check ?out|pay",
    "buy": r"buy|purchase|order",
    "contact": r"contact|touch|mailto",
    "send": r"send|submit",
    "save": r"save|update",
    "cancel": r"cancel",
    "close": r"close|dismiss|\u00d7",
    "delete": r"delete|remove|trash",
    "edit": r"edit|pencil",
    "share": r"share",
    "play": r"play",
    "follow": r"follow",
    "filter": r"filter",
    "sort": r"sort",
    "export": r"export",
    "back": r"back|return",
    "next": r"next|older",
    "previous": r"prev|newer",
    "help": r"help|support",
    "privacy": r"privacy",
    "terms": r"terms",
    "read more": r"read more|continue|more",
    "learn more": r"more",
    "get started": r"start",
    "forgot password": r"forgot|reset|lost",
    "remember me": r"remember",
    "language": r"lang|locale|english",
    "name": r"name",
    "username": r"user",
    "email": r"e ?mail|mailto|\w@\w",
    "phone": r"phone|\btel\b|mobile",
    "message": r"message|comment|textarea",
    "subject": r"subject",
    "address": r"add?ress",
    "city": r"city|town",
    "country": r"country",
    "date": r"date",
}
FIELD_PURPOSES = ("name", "username", "email", "phone", "message", "subject", "address", "city", "country", "date")
PURPOSE_NAMES = {
    "login": "log in, sign in, signin",
    "logout": "log out, sign out",
    "signup": "sign up, register, registration",
    "subscribe": "subscription",
    "cart": "shopping cart, add to cart, basket",
    "buy": "buy now",
    "name": "full name, first name, last name",
    "email": "e mail, email address",
    "phone": "phone number, telephone",
}
# The kinds that can have a purpose.
PURPOSEFUL = ("button", "link", "menu item", "input", "textarea", "checkbox", "toggle", "dropdown", "icon")
