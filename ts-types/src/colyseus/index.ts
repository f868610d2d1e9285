// `stepwell/colyseus`: rooms spread over processes and machines by Colyseus, for Node.
export { type ColyseusOptions, type ColyseusServer, serveColyseus } from "./serve.ts";
