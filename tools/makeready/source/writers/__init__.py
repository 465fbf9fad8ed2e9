"""One file for each way of styling. A writer returns a text edit or a reason, or None if the job is another's."""

from makeready.source.writers import (
    applied_class,
    bootstrap_class,
    css_in_js,
    existing_class,
    inline_style,
    new_rule,
    stylesheet,
    theme_variable,
    utility_class,
    variant_prop,
    words,
)

WRITERS = (
    words.write,
    inline_style.write,
    theme_variable.write,
    variant_prop.write,
    existing_class.write,
    utility_class.write,
    applied_class.write,
    bootstrap_class.write,
    css_in_js.write,
    stylesheet.write,
    new_rule.write,
)
