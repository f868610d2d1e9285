export { type CallToolResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
export { serveStdio } from "@modelcontextprotocol/server/stdio";
