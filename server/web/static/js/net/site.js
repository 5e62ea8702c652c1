// Where the hall is. A proxy may serve it under a path.

/** Such as `/dice`, and empty at the root. */
export const hallPath = () => location.pathname.replace(/\/[^/]*$/, '');

/** With no slash at its end. */
export const hallUrl = () => location.origin + hallPath();
