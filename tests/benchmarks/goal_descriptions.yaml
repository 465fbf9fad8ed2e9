# Model-labelled from screenshots. Each list, joined by commas, is one description.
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
  # A second set, in freer words, on pages that the first did not use.
  production/index.html:
    right: [an analytics dashboard, dark navy navigation sidebar down the left edge, six KPI cards in three columns,
            a line chart, progress bars, a list of recent activity with avatars, a teal "Create report" button,
            white top bar with a search field, soft shadows and rounded cards, a table of orders, the sidebar is about 250px wide]
    wrong: [horizontal navigation only and no sidebar, a big hero photo, the cards are black, serif type throughout,
            eight stat cards, a login form, orange primary buttons]
  production/login.html:
    right: [a login page, a single white card centered on a pale background, email and password fields, a remember me checkbox,
            full-width green submit button, logo above the form, no header or footer, no navigation]
    wrong: [a card on the left side, dark gradient background, a top navbar, three cards, a red submit button, a large photo]
  production/tables.html:
    right: [data table inside a white card, pagination below the table, status pills in the table, table rows with avatars and checkboxes,
            dark side navigation with light text, breadcrumb trail at the top, bold page title, dense layout]
    wrong: [no tables, a light sidebar, line charts, a centered hero, grid of four cards, large body text]
tabler:
  blog.html:
    right: [light gray page, white header with a logo and an avatar, search bar, 4-column grid of cards, white cards with images,
            cards with a thin border, round avatars, blue accent, gray body text, no sidebar]
    wrong: [dark background, sidebar on the left, serif typography, hero banner, black cards, no images, orange accent, 6 columns]
  pricing-cards.html:
    right: [four pricing cards in a row, a green button, centered text in the cards, top nav with icons, footer, subtle shadows]
    wrong: [three pricing cards, a red button, no footer, dark header, a chart, pill buttons]
  # A second set, in freer words, on pages that the first did not use.
  index.html:
    right: [horizontal top navigation instead of a sidebar, a row of six stat tiles, pie charts, a pale blue notice,
            a table with round user photos, white panels on a light grey background, content centered in a container,
            user avatar in the top right corner, blue as the primary color]
    wrong: [left-hand navigation rail, dark UI, no charts, a serif font, pink highlights, heavily rounded cards, single-column layout]
  login.html:
    right: [centered sign-in card, two text inputs, a wide blue "Sign in" button, off-white background, logo at the top center,
            no sidebar, inputs with light gray borders]
    wrong: [two-column layout, a green button, header with navigation links, black background, a textarea, round buttons]
  profile.html:
    right: [two-column profile page, card with a cover image and a circular avatar, an outlined blue button, a form with a textarea,
            dark gray text, 15px body text, header containing a search input]
    wrong: [one column, square avatars, white text, a pricing table, a sticky dark header, 20px body text]
  store.html:
    right: [product cards with photos, blue add to cart buttons, a table with thumbnails, small gray badges, menu items with icons,
            thin borders and slightly rounded corners, plain sans-serif font]
    wrong: [cards without borders, yellow call to action, full-screen hero, a video, monospaced font, a carousel]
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
