// The library's refusals name its functions and fields. The command line names the command and the flags in their place.

import type { Command } from "commander";

const OTHER_NAMES: Readonly<Record<string, string>> = {
  width: "--board",
  height: "--board",
  links: "--link",
  oneWay: "--one-way",
  moves: "a position",
  knight: "a position",
  pennies: "a position",
};

const flagOf = (field: string): string => OTHER_NAMES[field] ?? `--${field}`;

/** The flags with which a command does another job, and so takes other fields. */
const MODES = ["sequence", "longest", "pairing", "explain"];

/** A message may quote a user's text, so each pattern is tied to the message's start or its end. */
export function inTermsOf(command: Command, message: string): string {
  const modes = MODES.filter((mode) => command.opts()[mode]);
  const job = [command.name(), ...modes.map(flagOf)].join(" ");
  return message
    .replace(/^\w+ cannot honour (\w+)/, (_, field) => `${job} cannot take ${flagOf(field)}`)
    .replace(/^countEveryHeight/, job)
    .replace(/^estimateCount does not take (\w+)/, (_, option) => `--estimate does not take ${flagOf(option)}`)
    .replace(/^[\w ]+ cannot take this board(?: with ([\w, ]+))?$/, (_, fields) =>
      [`${job} cannot take this board`, fields?.replace(/\b(?!and\b)\w+/g, flagOf)].filter(Boolean).join(" with "),
    )
    .replace(/^(links|forbid|oneWay|require|through)(?=: )|^(magic|symmetry|uncrossed)(?= needs )/, flagOf)
    .replace(/^graph takes the place of (\w+)/, (_, field) => `--graph takes the place of ${flagOf(field)}`)
    .replace(/^shared needs redis|^a count on redis needs shared|^a worker needs redis/, (words) =>
      words.replace(/shared|redis/g, flagOf),
    )
    .replace(/^a census sorts tours either by (.*), or by a module: give one$/, "a census needs --by ($1) or --module")
    .replace(/randomTour(?= gives a well-mixed tour instead$)/, "tour --random")
    .replace(/, in graph\.at$/, ': TSPLIB\'s coordinates, or "at" in JSON')
    .replace(/measureTour and bestTour$/, "check, and tour with --minimize or --maximize")
    .replace(
      /; use the method "search" or "auto"$/,
      modes.length > 0 ? `, so ${job} has no pairing to show` : "; leave out --method",
    );
}
