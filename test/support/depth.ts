/** `npm run test:long` runs the quick tests too, with larger inputs and more of them. */
export const IS_LONG = process.env.TEST_DEPTH === "long";

/** How many of this many inputs to try. */
export const share = (inputs) => (IS_LONG ? inputs : Math.ceil(inputs / 10));

/** Every case in the long suite, and otherwise every other one. Each engine takes its own half. */
export const halfOf = (cases, engine) => cases.filter((_, at) => IS_LONG || at % 2 === Number(engine === "ts"));
