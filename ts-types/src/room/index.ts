// `stepwell/room`: rooms on a WebSocket server, for Node.
export { type DrivenRoom, type Guest, hostRoom, type Room, type RoomOptions } from "./hosted.ts";
export type { Origins } from "./origins.ts";
export { type Arrival, type RoomServer, type ServeOptions, serveRoom } from "./serve.ts";
