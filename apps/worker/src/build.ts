/** The release and a hash of the packages' source, which scripts/bundle.mjs fills in. */
declare const CERTEQ_BUILD: string;

/** Two processes give the same bytes if they agree on this. Node is in it because `Math` changes between its releases. */
export const taskVersion = `${CERTEQ_BUILD} on Node ${Number.parseInt(process.versions.node, 10)}`;

/** Every bundled file sits in one folder. */
export const taskModule = new URL("tasks.mjs", import.meta.url);
