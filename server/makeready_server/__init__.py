"""The doors to the engine: MCP tools, resources, transports and the command line. Measures nothing."""
