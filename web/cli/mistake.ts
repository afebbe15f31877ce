/** Something the user got wrong. Its message goes to stderr, and the command exits with 2. */
export class Mistake extends Error {}
