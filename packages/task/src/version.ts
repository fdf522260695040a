/** The release, as results record it. A test keeps it equal to that of every package. */
export const VERSION = "0.1.0";
