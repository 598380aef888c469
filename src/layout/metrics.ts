// The frame's measures, in pixels.
export const SIDEBAR_WIDTH = { open: 210, collapsed: 54 } as const;
export const TAB_STRIP_HEIGHT = 34;
/** Narrower than this is mobile mode. It is the theme's `md` breakpoint. */
export const DESKTOP_WIDTH = 992;
