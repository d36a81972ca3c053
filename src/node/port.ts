/** The browser stores tools separately for each origin, so the port must not move between starts. */
export const DEFAULT_PORT = 4870;
