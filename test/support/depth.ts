/** `npm run test:long` runs the quick tests too, with larger inputs and more of them. */
export const IS_LONG = process.env.TEST_DEPTH === "long";

/** How many of this many inputs to try. */
export const share = (inputs) => (IS_LONG ? inputs : Math.ceil(inputs / 3));
