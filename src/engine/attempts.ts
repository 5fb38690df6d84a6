// The contract of the sampler's kernel.

/** How a step of the sampler changes one half of a pattern. Options are of one kind if they change that half alike. */
export interface HalfTransition {
  readonly kindOf: Uint16Array;
  readonly kinds: number;
  /** At `code * kinds + kind`, the code in the next layer; or -1, if a degree would leave its bounds. */
  readonly next: Int32Array;
  /** For each code, the set of the options that it allows, in as many int32s as they need. */
  readonly allowed: Int32Array;
}

export interface AttemptStep {
  readonly transitions: readonly HalfTransition[];
  /** In the next layer, a pattern's number is `rows[first code] + second code`, and there are this many. */
  readonly rows: Int32Array;
  readonly patterns: number;
  /** An option's edges are the vertices of `joins`, two by two, from `starts[option]` up to `starts[option + 1]`. */
  readonly starts: Int32Array;
  readonly joins: Uint16Array;
}

export interface AttemptPlan {
  readonly steps: readonly AttemptStep[];
  readonly vertices: number;
  /** How many attempts a round has. */
  readonly size: number;
}

/** Makes rounds of attempts to draw a cycle. */
export interface Attempts {
  /** For each step, room for the weights of the layer after it, which the caller fills. */
  readonly weights: readonly Float32Array[];
  /** At `step * size + attempt`, the option that was taken. */
  readonly choices: Uint16Array;
  /** The attempts that have not been abandoned. */
  readonly live: Int32Array;
  /** Starts a round from the first layer's one weight, with a state for the random numbers. */
  begin(weight: number, random: readonly number[]): void;
  /** Takes the next step, and returns how many attempts are still live. `scale` is that of the layer before it. */
  step(scale: number): number;
}
