/** The browser files tools under the address, so the port must not move between starts. */
export const DEFAULT_PORT = 4870;
