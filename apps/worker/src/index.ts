export { taskModule, taskVersion } from "./build.ts";
