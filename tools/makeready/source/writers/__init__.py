"""One file for each way of styling. A writer returns a text edit or a reason, or None if the job is another's."""

from makeready.source.writers import new_rule, script, style_attribute, stylesheet, utility_class

WRITERS = (style_attribute.write, utility_class.write, script.write, stylesheet.write, new_rule.write)
