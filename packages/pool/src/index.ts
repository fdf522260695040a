export { type ResumableExecutor, type ResumeOptions, resumable } from "./resume.ts";
export { serveTasks } from "./serve-tasks.ts";
export { type OpenExecutor, type ThreadOptions, threadExecutor } from "./threads.ts";
