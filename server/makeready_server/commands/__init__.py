"""Subcommands that are not tools."""
