# Model-labelled from screenshots, before the vocabulary was written. Each list, joined by commas, is one description.
agency:
  index.html:
    right: [full-width dark hero with a background photo, big bold uppercase headline in white, a yellow call-to-action button,
            navigation links at the top right, centered headline, sans-serif fonts, yellow accent color, no sidebar]
    wrong: [left sidebar, blue buttons, serif headline, a data table, search box in the header, purple accents, monospace body text]
clean-blog:
  index.html:
    right: [single-column blog, hero image with a centered white title, top navigation bar, white background,
            bold sans-serif headings, black headings, no cards, a footer]
    wrong: [dark theme, three-column grid of cards, sidebar on the right, red headline, breadcrumbs, small headline, no images]
  post.html:
    right: [large header photo, left-aligned white headline, serif body text, narrow centered column, uppercase nav links, no sidebar]
    wrong: [sans-serif body text, pricing cards, green background, a login form, tiny text, two columns]
  contact.html:
    right: [contact form with text inputs, a textarea, hero with a large heading, light background, teal button]
    wrong: [no form, a bar chart, dark mode, orange button, sidebar navigation, tabs]
uswds:
  components/preview/layout--landing.html:
    right: [white header with navigation, hero with a photo, blue button with rounded corners, serif headings,
            sans-serif body copy, two-column grid, footer with links, no sidebar]
    wrong: [black header, pill-shaped green buttons, monospace headings, a table, left sidebar, no hero, five-column grid]
  components/preview/layout--docs.html:
    right: [documentation page with a left side nav, search field in the header, serif headings, black text on a white background,
            blue links, no hero]
    wrong: [right sidebar, dark background, centered headline, grid of cards, red links, no search]
gentelella:
  production/landing.html:
    right: [light landing page, white navbar with a logo on the left, centered hero with two buttons, huge bold headline,
            teal primary button, a small pill badge, row of four stats, 3-column feature grid with icons, sans-serif typography]
    wrong: [dark theme, left sidebar, serif headings, red buttons, hero with a background photo, square buttons, a sign-up form]
  production/pricing_tables.html:
    right: [admin dashboard with a dark left sidebar, light gray background, three white pricing cards with rounded corners,
            header with breadcrumbs and a search box, green accent, small text, an avatar]
    wrong: [white sidebar, four pricing cards, large serif text, hero image, purple accent, no icons, single column]
tabler:
  blog.html:
    right: [light gray page, white header with a logo and an avatar, search bar, 4-column grid of cards, white cards with images,
            cards with a thin border, round avatars, blue accent, gray body text, no sidebar]
    wrong: [dark background, sidebar on the left, serif typography, hero banner, black cards, no images, orange accent, 6 columns]
  pricing-cards.html:
    right: [four pricing cards in a row, a green button, centered text in the cards, top nav with icons, footer, subtle shadows]
    wrong: [three pricing cards, a red button, no footer, dark header, a chart, pill buttons]
windfront:
  index.html#/frontend-settings:
    right: [settings page with a left sidebar, sidebar menu with icons, light theme, blue alert banner, checkboxes and sliders,
            outlined buttons, purple accents, compact sans-serif text, no hero]
    wrong: [dark sidebar, right sidebar, grid of cards, serif font, a hero image, yellow buttons, a table, no buttons]
system-css:
  index.html:
    right: [black and white docs page, left sidebar with underlined links, serif body text, large centered title,
            buttons with black borders, white background, no photos]
    wrong: [colorful, dark theme, top navigation bar, blue buttons, no sidebar, sans-serif body text, 4-column grid of cards]
