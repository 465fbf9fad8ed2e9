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
# Model-written from screenshots, in freer words, of the sites in goal_sites.json.
sb-admin-2:
  index.html:
    right: [admin panel with a narrow blue sidebar, the top bar is white and contains a search input, user avatar in the top right corner,
            four summary cards across the top, a line chart next to a donut chart, five colored progress bars,
            cards have a subtle drop shadow, very light gray page background, page heading reads "Dashboard",
            a blue "Generate Report" button on the right, card titles in bold blue, notification badges in the header,
            an illustration inside a card]
    wrong: [sidebar is on the right-hand side, a black top bar, three summary cards across the top, cards are flat with no shadow,
            page heading reads "Analytics", a big data table, uses a serif typeface, green is the primary color, no charts at all]
  login.html:
    right: [blue gradient background, one white card centered horizontally, the form is on the right half of the card,
            heading "Welcome Back!", two rounded input fields, three full-width pill buttons stacked, a red Google button,
            small blue links under the buttons, the card has a large soft shadow, without any navbar]
    wrong: [plain white background, inputs with square corners, only one button, heading "Create an Account", a footer with links,
            the login button is orange, two cards next to each other, a textarea for comments]
  tables.html:
    right: [royal blue sidebar with icons, search bar with a blue button in the top bar, the title "Tables" at the top left,
            a bordered table inside a card, the table has six columns, about ten rows of data, bold column headers,
            pagination at the bottom right, a dropdown for the page size, gray text, centered copyright in the footer]
    wrong: [green sidebar, the table has three columns, pagination above the table, the title "Orders", a pie chart,
            table rows have checkboxes, dark top bar, there isn't a search box]
"98":
  dist/index.html:
    right: [retro documentation page on a gray background, tree navigation in a left column, a large bold title at the top,
            small black body text, blue underlined links, buttons have square corners, code snippets in white boxes,
            checkboxes and radio buttons, content is left-aligned, no hero image, gray buttons]
    wrong: [clean white page, pill buttons, the title is centered, links are green, a sticky top navigation bar, body copy at 18px,
            white text on black, a photo gallery]
shop-homepage:
  dist/index.html:
    right: [an online store front page, light navbar with a cart button on the right,
            near-black banner with a centered white title and a gray subtitle, product grid with four items per row, eight product cards,
            each card has a price and a button, outline buttons, some cards carry a "Sale" badge,
            cards have a thin border and slightly rounded corners, dark footer with centered text, mostly black and white]
    wrong: [product grid with three items per row, solid blue buttons, a filter sidebar, the banner is yellow,
            pagination under the products, dark navbar, twelve product cards, footer has a newsletter signup form]
argon:
  examples/login.html:
    right: [sign-in screen on a deep navy gradient, the login card sits in the middle of the page, two social login buttons,
            inputs for email and password, a "Remember me" checkbox, an indigo sign in button, a forgot password link below the card,
            logo at top left, social icons in the footer, the footer has a light background]
    wrong: [the login card is aligned to the right, a green sign in button, five input fields, there is no footer,
            a dropdown to select the country, dark card, a table of users, the footer is black]
  examples/landing.html:
    right: [marketing page with a purple gradient hero, white headline centered in the hero with a subtitle beneath it,
            one orange call-to-action in the hero, the logo sits at the far left of the navbar,
            two white buttons at the right of the navbar, an illustration to the right of the text,
            three feature columns with round icons, a small pill label above the section heading, the rest of the page is white,
            pale gray footer with social media icons, no forms anywhere]
    wrong: [the hero is solid green, headline is dark and aligned left, the call-to-action in the hero is black, five feature columns,
            a dark footer, an email signup field, navigation lives in a left sidebar, body text is set in a monospaced font]
modern-business:
  dist/pricing.html:
    right: [pricing page with three plans side by side, a dark navigation bar with links aligned right,
            centered bold heading with a muted subheading, white cards on an off-white background, each plan lists its features,
            big prices, every card ends with a full-width button, blue as the accent color, a slim dark footer, no images,
            the heading says "Pay as you grow"]
    wrong: [four plans side by side, plans are stacked vertically, a monthly/yearly toggle, purple call to action buttons,
            cards with heavy shadows, a white navigation bar, heading in italics, an FAQ accordion below the plans]
  dist/index.html:
    right: [dark hero with left-aligned text, a bold white headline about 48px, two CTAs next to each other,
            a solid blue primary button and an outlined secondary button, features in a 2x2 grid, a centered testimonial quote in italics,
            three blog cards with shadows, small blue tags on the cards, a blue newsletter banner with an email input,
            the header and footer are both dark]
    wrong: [the hero text is centered, three CTAs in the hero, headline around 24px, a light hero, five blog cards, red tags,
            the header and footer are both white, a sidebar with filters]
  dist/faq.html:
    right: [FAQ page, black navbar with the site name on the left, big centered page title, questions in an accordion,
            a light gray contact box on the right, bold section headings, dark text on white, an underlined blue email link,
            the footer is dark with three links on the right, doesn't use any photos]
    wrong: [a blue navbar, page title is small and left-aligned, questions in a table, a search field above the questions,
            light text on a dark page, a hero photo, the footer has four columns of links, serif headings]
material-dashboard:
  examples/dashboard.html:
    right: [Material style dashboard, a light sidebar on the left that runs the full height,
            the active menu item is highlighted in purple, four metric tiles in the first row, three charts side by side,
            a task list with checkboxes, an employee table with four columns, white cards floating on a light grey canvas,
            search field at the top, tabs inside a card, footer with a few links]
    wrong: [a dark navy sidebar, the active menu item is green, six metric tiles, the page has a black canvas, there are no tables,
            a large hero banner with a photo, cards have sharp corners, a calendar widget]
  examples/user.html:
    right: [profile settings page, left-hand navigation drawer, a wide form card beside a narrower profile card,
            the form has at least eight inputs, a multi-line text area, a purple "Update Profile" button,
            circular avatar at the top of the profile card, the Follow button is pill-shaped, purple accents on a light gray background,
            cards are white with rounded corners]
    wrong: [no sidebar, the form has just two inputs, a blue "Update Profile" button, four cards in a row, a bar chart,
            the page background is dark, the avatar is in the sidebar, orange accents]
blog-home:
  dist/index.html:
    right: [blog homepage with a two-column layout, posts on the left and widgets on the right, dark top nav,
            a light header band with a centered title, post cards with a title and an excerpt, blue "Read more" buttons,
            a search box in the right sidebar, numbered pagination at the bottom, cards have light gray borders,
            a dark footer containing a copyright notice]
    wrong: [the sidebar is to the left of the posts, single column of posts, green "Read more" buttons, no pagination,
            the title is right-aligned, a carousel at the top, borderless cards, headings use a serif font]
gentelella-1:
  production/index.html:
    right: [classic admin layout with a dark blue menu down the left side, user photo near the top of the sidebar,
            sidebar items have icons and white labels, light gray top bar, a strip of six statistics with big numbers, a wide area chart,
            white panels arranged in three columns, a doughnut chart, green progress bars, a to-do list, a world map, compact 13px text]
    wrong: [the menu is on the right, white sidebar with dark labels, a strip of three statistics, red progress bars,
            panels have a dark background, a hero section with a signup button, large 20px body text, no icons anywhere]
landing-page:
  dist/index.html:
    right: [simple light navbar with a blue "Sign Up" button at the right, hero with an ocean photo as its background,
            bold white headline in the center, an email field with a submit button beside it, three features in a row,
            image and text blocks alternate left and right, three testimonials with circular portraits,
            section headings are bold and near-black, buttons are blue with slightly rounded corners, uses a sans-serif font throughout]
    wrong: [the navbar is dark, hero has no image, a thin black headline, four testimonials, the portraits are square,
            buttons are fully rounded pills, a password input, a comparison table]
