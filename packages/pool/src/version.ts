/** Two processes give the same bytes if they agree on this. Node is in it because `Math` changes between its releases. */
export const onThisNode = (version: string): string => `${version} on Node ${process.versions.node.split(".")[0]}`;
