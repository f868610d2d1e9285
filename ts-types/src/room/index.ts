// `stepwell/room`: rooms on a WebSocket server, for Node.
export { type DrivenRoom, type Guest, hostRoom, type Room, type RoomOptions } from "./hosted.ts";
export { fileStore } from "../save/files.ts";
export type { Origins } from "./origins.ts";
export type { LogEntry, LogLevel } from "./log.ts";
export type { Arrival, ServeOptions } from "./options.ts";
export { type RoomServer, serveRoom } from "./serve.ts";
