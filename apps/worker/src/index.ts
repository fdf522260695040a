export { taskModule, taskVersion, versionHere } from "./build.ts";
