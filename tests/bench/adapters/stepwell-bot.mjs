export { bot as default } from "./stepwell-scene.mjs";
