interface:
  display_name: "Makeready"
  short_description: "Match a page to its mockup, brand or description"
  default_prompt: "Use $makeready to make this page match the mockup."
dependencies:
  tools:
    - type: "mcp"
      value: "makeready"
      description: "The Makeready server. Add it with `makeready connect codex --write`."
policy:
  allow_implicit_invocation: true
