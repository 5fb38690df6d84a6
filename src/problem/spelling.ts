/** Words that people add to a name, as in `boardWidth`, `isClosed` and `startSquare`. */
const FILLER = /^(?:board|is|only|num)(?=.)|(?<=.)(?:squares?|cells?|tours?|moves|edges|pos(?:ition)?|only)$/g;

/** Whether one slip of the fingers turns `name` into `typed`. */
function isOneSlipFrom(typed: string, name: string): boolean {
  let at = 0;
  while (at < name.length && typed[at] === name[at]) at++;
  const [rest, wanted] = [typed.slice(at), name.slice(at)];
  const isSwapped = rest === wanted.slice(1, 2) + wanted.slice(0, 1) + wanted.slice(2);
  const isDropped = rest === wanted.slice(1);
  // Other slips too often make another word, as with "weight" for "height" and "speed" for "seed".
  if (at === 0 || (name.length < 5 && wanted !== "")) return isSwapped || (at > 0 && isDropped);
  return isSwapped || isDropped || rest.slice(1) === wanted || rest.slice(1) === wanted.slice(1);
}

/** Whether `key` is `name`, or one of its other names, but for case, filler words and one slip. */
export function isMeantFor(key: string, name: string, otherNames = ""): boolean {
  const typed = key.toLowerCase().replace(/[\s_-]/g, "");
  return [typed, typed.replace(FILLER, "")].some(
    (word) => otherNames.split(" ").includes(word) || isOneSlipFrom(word, name.toLowerCase()),
  );
}
