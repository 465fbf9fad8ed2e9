"""MCP prompts, as Markdown files."""
