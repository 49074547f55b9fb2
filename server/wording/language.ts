/**
 * A phrase is a regular expression over a sentence's plain words: lower case, one space apart,
 * contractions spelt out, each pause (comma, colon, dash, bracket) as " , ", and code, links and
 * quotations as the word "§". It matches whole words only. Four signs are special:
 *
 *     ^  the start of a clause      _  any one word
 *     $  the end of a clause        …  up to eight words of the same clause, or none
 *
 * The signs are special even inside [ ], so avoid negated classes.
 * Use no `*` or `+` across words: bounded phrases keep matching linear.
 */
export type Phrases = readonly string[];

/** The kinds of phrase that the readers look for. A language may leave any of them out. */
export interface Rules {
  /** Opens a sentence and says nothing: "okay", "so". It is dropped before other phrases are tried. */
  filler: Phrases;
  /** A question that lacks its question mark. */
  question: Phrases;
  /** Wants input or a confirmation from the reader. */
  needsInput: Phrases;
  /** Says that the speaker cannot go on without the reader. */
  blocker: Phrases;
  /** Repeats the reader's wish back, to have it confirmed. Counts only at the start of a turn. */
  readBack: Phrases;
  /** Voids a need: it is denied, past, or left to the reader's liking. */
  noNeed: Phrases;
  /** Courtesy that needs no answer, whatever its form. */
  signOff: Phrases;
  /** Offers to do something. */
  offer: Phrases;
  /** Marks an offer as an extra. */
  extra: Phrases;
  /** Makes an offer a real decision. */
  decision: Phrases;
  /** The speaker could not do as asked, so an offer is not an extra. */
  setback: Phrases;
  /** Introduces questions that are content, such as a survey's. */
  listsQuestions: Phrases;
  /** Introduces a list whose items are headings, even those that are questions. */
  outline: Phrases;
  /** A question that only introduces the statement after it. */
  leadIn: Phrases;
  /** A question that the speaker reports or asks for effect. */
  rhetorical: Phrases;
  /** Opens the speaker's answer to its own question. */
  selfAnswer: Phrases;
  /** The speaker needs no answer after all. */
  withdrawal: Phrases;
  /** The speaker has made a choice itself. */
  ownChoice: Phrases;
  /** What is said bears on a question that is still open. */
  stillAsking: Phrases;
  /** Marks work as done on the side, while a question is open. */
  meanwhile: Phrases;
  /** Says that work is done. */
  done: Phrases;
  /** Says that work is done, unless it is the finding that an inquiry asked for. */
  doneUnlessAsked: Phrases;
  /** Says that work is done only as the reply to a go-ahead or an order. */
  doneOnOrder: Phrases;
  /** A person's go-ahead, or an order to change something. */
  goAhead: Phrases;
  /** A person asks for facts, and not how work is going. */
  inquiry: Phrases;
  /** A change that may be a fault's cause, and so what any inquiry finds. */
  finding: Phrases;
  /** Makes an inquiry one into a fault, whose repair is then no finding. */
  diagnosis: Phrases;
  /** Too common a word to show that two sentences are about one thing. */
  common: Phrases;
  /** Voids a claim that follows in its clause: a negation, a promise, a cause. */
  notDone: Phrases;
  /** Voids a claim that follows in its sentence: a condition, another's word. */
  condition: Phrases;
  /** Voids a claim anywhere in its sentence: partial progress, another's work, old news. */
  unfinished: Phrases;
  /** Takes on a task or announces immediate work. */
  working: Phrases;
  /** Looks like an announcement, but promises nothing soon. */
  later: Phrases;
  /** Opens a sentence that may trail an announcement without being its result. */
  aside: Phrases;
  /** A message made only of these needs no reply. */
  pleasantry: Phrases;
  /** Thanks or praise that may run on to the end of its clause. */
  thanks: Phrases;
  /** Says thanks, which makes a short remark beside it a courtesy too. */
  gratitude: Phrases;
  /** Makes a remark beside thanks more than a courtesy: a go-ahead, an objection, a detail. */
  stillOpen: Phrases;
  /** Says yes, if a question came before it. */
  assent: Phrases;
  /** Turns a proposal down or puts it off. */
  refusal: Phrases;
  /** Says that an order was heard. */
  acknowledgement: Phrases;
  /** Makes an order a rule to keep, with nothing to deliver now. */
  standingRule: Phrases;
  /** Marks a message as information only. */
  forInformation: Phrases;
  /** Asks the reader to do something. */
  request: Phrases;
  /** Opens what is said about someone, straight after their name. */
  predicate: Phrases;
  /** Orders the bots themselves to stop. */
  stop: Phrases;
  failure: Phrases;
  /** Names a failure only to deny it. */
  noFailure: Phrases;
  /** The whole of a message that gives up its turn. */
  pass: Phrases;
  /** Says that something is tried again, so that a bare count beside it counts tries. */
  retry: Phrases;
  /** Counts tries or time, so a change in it is no progress. */
  counter: Phrases;
}

export interface Language {
  /** Rewrites, in order, of lower-case text that holds an apostrophe. */
  contractions?: readonly (readonly [RegExp, string])[];
  /** Other spellings of single words, so that phrases need only one. */
  spellings?: Readonly<Record<string, string>>;
  rules: Partial<Rules>;
}

/** Makes one group of alternatives from words apart by commas: "yes, of course" → "(yes|of course)". */
export const anyOf = (list: string): string => `(${list.trim().split(/,\s+/).join("|")})`;
