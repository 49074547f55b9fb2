// The small words that decide whether a verb is an order, in English.

const setOf = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** After one of these a new order may begin. */
export const JOINERS = setOf("and or nor then but so also plus please pls kindly");
/** These may stand between the start of an order and its verb, as may any adverb in -ly. */
export const FILLERS = setOf(`just now first next finally always again still go ahead do lets let's ok okay yes today
  tonight tomorrow later afterwards asap instead otherwise even ever auto bulk mass hard force all both help`);
/** A verb after one of these is an order too: "you must delete", "I need you to delete". */
export const MODALS = setOf("to must should shall may can could will would you you'll we i we'll i'll");
/** Before "to", these make a subject of talk out of the verb: "how to deploy", "related to email". */
export const MUSING = setOf("how whether what which when where failed fails unable tried takes related");
/** A word before one of these is a noun, or orders nothing: "the deploy is late", "send nothing". */
export const AFTER_NOUN = setOf("is are was were has have had of fails broke looks seems went took nothing");
/** As those, after a word that is a noun as often as a verb. "Delete notes" is an order all the same. */
export const AFTER_TWOFOLD = setOf(`failed notes note status date dates manager process conflict conflicts policy
  policies history address addresses mortem count volume rate rates request requests`);
export const TWOFOLD = setOf(
  "release deploy merge email mail post refund order purchase transfer text message invoice",
);
/** Before a form in -ing, these make an order of it: "start by deleting". */
export const STARTERS = setOf("by before start begin keep continue finish try");
export const PARTICIPLES = new Map(Object.entries({ sent: "send", paid: "pay", bought: "buy", sold: "sell" }));
export const ONLY_VERBS = setOf("delete erase wipe purge destroy publish revoke");
/** A word before one of these is a verb, wherever it stands: "if it passes merge the branch". */
export const OBJECT_STARTS = setOf("the all every everything it them these those our my your any");
/** A word after one of these is a noun or a description. */
export const BEFORE_NOUN = setOf(`the a an this that each every our my your their its his her last latest of in on for
  about per by they who which users customers people bots`);

export const NEGATIONS = setOf(`never not don't dont cannot can't won't mustn't shouldn't doesn't neither avoid refrain
  refuse forbidden prohibited`);
/** These cover only the word that they stand before, as does any negation inside a condition. */
export const NARROW_NEGATIONS = setOf("no without");
/** What follows a negation and turns it into an order, or into an idiom. */
export const NOT_NEGATED = setOf("forget hesitate fail neglect mind wait delay worry only");
/** These may stand between a negation and what it forbids: "never copy, log or send", "do not try to send". */
export const LINKS = setOf(", or nor and to ever run use");
export const CONDITIONS = setOf("if when whenever once unless that who which");
/** A negation does not reach past one of these. */
export const TURNS = setOf("just instead except until before");
/** These open an aside that a negation reaches over: "do not, for any reason, publish". */
export const ASIDES = setOf("under for in at on even ever whatever regardless no");
/** A question that opens with one of these orders nothing. */
export const QUESTION_WORDS = setOf("why how what which who whom whose where did does was were has");
