import { anyOf, type Language } from "../language.ts";

// Word lists. See Phrases in ../language.ts for the notation.

/** Past participles that say a piece of work was carried out. Finding and reading are not among them. */
const did = anyOf(`done, finished, completed, fixed, resolved, repaired, patched, implemented, merged, deployed,
  shipped, released, published, posted, pushed, committed, sent, emailed, forwarded, submitted, filed, delivered,
  uploaded, imported, exported, migrated, installed, upgraded, updated, created, added, removed, deleted, archived,
  renamed, moved, replaced, restored, reverted, rolled back, restarted, rebuilt, rotated, configured, set up, saved,
  written, rewritten, drafted, generated, applied, corrected, cleaned up, booked, reserved, scheduled, rescheduled,
  cancell?ed, ordered, purchased, bought, paid, refunded, transferr?ed, processed, placed, synced, wrapped up`);
const isDone = `(${did}|complete|successful|a success|made|confirmed|taken care of|all set)`;
const adverb = "( (now|just|already|all|also|both|fully|finally|successfully)){0,2}";
const object = "(the|a|an|my|your|our|all|both|it|them|this|that|these|those|§|#?\\d\\S*)";

const doing = anyOf(`checking, looking, reading, reviewing, running, re-?running, retrying, trying, testing, fixing,
  working, starting, pulling, fetching, searching, digging, investigating, drafting, writing, building, rebuilding,
  deploying, preparing, gathering, collecting, compiling, analy[sz]ing, updating, opening, scanning, verifying,
  going through, putting, setting up, sending, generating, creating, downloading, uploading, installing, importing,
  exporting, comparing, taking a look, kicking off, picking, restarting, merging, pushing, applying, tracing,
  reproducing, debugging, researching, summari[sz]ing, booking, loading, querying, migrating, rolling back, adding,
  removing, getting, grabbing, making, editing, proofreading, calculating, processing, publishing, posting`);

/** Verbs that open an order, and seldom a statement. */
const order = anyOf(`add, analy[sz]e, approve, ask, cancel, compare, confirm, continue, create, delete, do not forget,
  find, fix, follow up, generate, give, go ahead, go on, handle, investigate, let me know, look, make, pick, prepare,
  proceed, proofread, pull, put, re-?run, redo, remind, remove, rewrite, send, summari[sz]e, take, tell, translate,
  try, verify, write, carry on, keep going, resume, retry, revert, roll back, sign off, set up, get(?! well), bring`);
/** Verbs that are nouns too, so they need an object to count: "Review the notes", not "Review is over". */
const orderOrNoun = anyOf(`book, build, call, change, check, close, deploy, do, draft, edit, email, export, file,
  import, list, merge, move, open, ping, post, publish, push, read, release, restart, review, run, schedule, share,
  ship, show, start, stop, test, update, upload, use, double-check, audit, archive, rebase, bump, tag, finish`);

const input = anyOf(`approval, go-ahead, go ahead, ok, okay, sign-?off, confirmation, decision, answer, reply, response,
  input, permission, review, help, choice, call, green light, credentials, password, login, instructions?, word`);
const wh = "(what|which|where|when|who|whom|whose|how|why)";
const auxiliary = "(do|does|did|is|are|was|were|will|would|should|shall|can|could|may)";
const everyone = "( (all|both|everyone|everybody|everything|of you|you two|guys|bots|team))";
const atOnce = "( (it|that|this|now|right now|here|there|for now|immediately|please|already|work|working|for today))";
const trouble = "(errors?|failures?|exceptions?|timeouts?|crash(es)?|fail(s|ed|ing)?|broken|timed out|blocked)";
const count = "(\\d+|one|two|three|four|five|six|seven|eight|nine|ten)";

export const en: Language = {
  spellings: [
    [/\b(?:can'?t|cannot)\b/g, "can not"],
    [/\bwon't/g, "will not"],
    [/n't\b/g, " not"],
    [/'ll\b/g, " will"],
    [/'ve\b/g, " have"],
    [/'re\b/g, " are"],
    [/'m\b/g, " am"],
    [/'d\b/g, " would"],
    [/'s(?= been\b)/g, " has"],
    [/(?<=\b(?:it|that|what|there|here|who|where|when|how|everything))'s\b/g, " is"],
  ],
  rules: {
    filler: [
      anyOf("ok, okay, alright, all right, so, and, but, also, then, well(?= ,), oh, hmm, great(?= ,), sure(?= ,)"),
    ],

    // Asks
    question: [
      `${wh} ${auxiliary} (you|i|we|your)`,
      "(which|what|how many|how much) _( _)? (do|would|should|shall|will|are) (you|i|we)",
      "(do|did|would|will|can|could|are) you",
      "(should|shall|may) (i|we)",
      "is (that|this|it) (correct|right|ok|okay)",
    ],
    needsInput: [
      "(please|kindly)( ,)? (confirm|verify|approve|choose|pick|select|specify|provide|clarify|advise|decide|tell me|give me|send me|enter|reply|sign in|log in|review|check|share|paste|upload|grant|authori[sz]e)",
      "^(confirm|tell me|give me|send me|reply with)",
      `let me know (${wh}|whether|your|the|if (i should|that is|this is|it is))`,
      `i (will )?(need|require) (your|you to|to know)`,
      "^(choose|pick) (one|a|an|between|which)",
      "^your call$",
    ],
    blocker: [
      "(can not|unable to|not able to) … (until|unless|without) (you|your)",
      `(waiting|wait|blocked|holding|paused|pending|standing by) (for|on|until) (you|your)`,
      `(awaiting|needs?|requires?|pending) your ${input}`,
      "you (will )?(need|have) to (sign|log) in",
      "(once|as soon as) you (approve|confirm|sign|log|send|give|grant|choose|pick|decide|share|provide)",
      "need … from you",
    ],
    signOff: [
      "(anything|something) (else|more|further)",
      "(further|more|other|additional) (help|assistance|questions?)",
      "(help|assist)( you)? (further|with anything|with something)",
      "(will|would|is) that (be )?(all|it|everything)$",
      "(how|what) (else )?(can|may) i (help|do for|assist)",
      "what else",
      "if you (need|want|have any|would like|ever)",
      "(does|did) (that|this) (help|make sense)",
      "any questions",
    ],
    offer: ["(want|like|need) (me|us) to", "(would|do) you (like|want)", "^want", "(shall|should|can) i also"],
    extra: ["also", "too$", "as well", "while i am at it"],
    decision: ["or", "before", "first", "instead", "anyway", wh, "go ahead", "proceed", "continue"],
    rhetorical: [
      "^(you|he|she|they) (asked|wondered)",
      "^(guess what|who knew|who knows|why not|why)$",
      "^the (good|bad) news$",
    ],
    selfAnswer: ["because", "(it )?turns out", "(the )?(short )?answer", "(yes|no|nope)(?= ,|$)", "a ,"],
    withdrawal: [
      "never ?mind",
      "went ahead",
      "(found|figured|worked|sorted|answered|solved) … myself",
      "(ignore|disregard|scratch|forget) (that|my|the)( (last|earlier|previous))?( (question|message|request)|$)",
      "no longer (need|blocked|waiting)",
      "no need to (answer|reply|respond|decide)",
    ],

    // Claims
    done: [
      "^(all )?(done|finished|complete|completed|fixed|all set|success)$",
      `^(i|we)( have)?${adverb} (${did}|made|wrote)`,
      `^(successfully )?${did}( and ${did})?( (${object}|to|in|and|with|for|as)|$)`,
      `(is|are|has been|have been)${adverb} ${isDone}`,
      `(was|were)${adverb} (successful|a success|completed|booked|made)`,
      `^_( _)? (done|complete|completed|finished|successful|succeeded)$`,
      "successfully",
      "(is|are) (now (live|green|working|passing)|(green|working|passing|live) (again|now))",
      "you are all set",
    ],
    doneOnOrder: ["(is|are) (now )?(ready|set|on (its|the) way|playing)", "(has|have) (now )?(started|begun)"],
    goAhead: ["yes|yeah|yep|yup|sure|correct|go ahead|do it|that is (right|correct)|sounds good|confirmed|perfect"],
    notDone: [
      "not|never|nothing|none|unable|failed|nobody|^no",
      "will|going to|about to|would|should|could|might|may|must|to be|need to",
      "almost|nearly|partly|partially|mostly|half",
      "says?|said|reports|reported|according to|claims?",
    ],
    unfinished: [
      "if|once|when|until|unless|whether|as soon as",
      "so far",
      "\\d\\S* (of|out of) \\d\\S*",
      "to go$",
      "please confirm",
    ],

    // Work under way
    working: [
      "^(i am )?on it",
      "^will do",
      `^(now |still |first )?${doing}`,
      `(i am|we are)( (now|still|just|currently))? ${doing}`,
      "let me(?! know)",
      "(i will|i am going to|i am about to)( now| first)? (check|look|take a look|start|get|dig|investigate|review|run|fix|pull|draft|read|try|do|handle)",
      "^(one|just a|give me a|give me one) (moment|sec|second|minute)",
      "^(hang on|hold on|stand by|right away)$",
    ],
    later: [
      "tomorrow|tonight|later|next (week|month|time|run)|every|daily|weekly|each|whenever|if|once|when|from now on|going forward",
      "keep (an eye|watching|monitoring)",
      "at \\d\\S*",
      "^looking (good|forward|fine|great)",
      `^${doing} … (is|are|was|were|took|takes|shows|showed|gives|gave|found|failed|fixed)`,
    ],
    aside: ["i will", "this (may|might|will|could|should) take", "back (in|soon|shortly)", "more (soon|shortly)"],

    // Replies
    thanks: [
      "(thanks|thank you|thx|cheers)( (so much|a lot|again))? for( (?!but|now|and|please)_){1,10}",
      "(great|good|nice|excellent|amazing) (work|job|catch|find)( (on|with)( _){1,6})?",
    ],
    pleasantry: [
      "thanks?( you)?|thx|ty|cheers|(so|very) much|a lot|many|again|(much )?appreciated?( it)?",
      "ok|okay|k|alright|got it|noted|understood|acknowledged|ack|roger|makes sense|will do|sounds|looks|lgtm",
      "great|good|nice|perfect|awesome|cool|excellent|lovely|brilliant|wonderful|fine|well done|love it",
      "you are welcome|no problem|no worries|my pleasure|any ?time|(happy|glad) to help",
      "bye|goodbye|good ?night|night|see you|talk|later|soon|tomorrow|have a _ _",
      "(that|this|it) (is|was|will be)|all|everyone|team|for now|very|really|and|too|pass",
    ],
    forInformation: [
      "fyi",
      "for your information",
      "heads[- ]up",
      "just so you know",
      "no (action|reply|response) (is )?(needed|required|necessary)",
      "no need to (reply|respond|answer)",
    ],
    request: [
      "please(?! (note|find|see))|pls|kindly",
      "(can|could|would|will) you",
      "(need|want|like) you to",
      `(^|^(now|just|@_) )${order}`,
      `(^|^(now|just|@_) )${orderOrNoun} ${object}`,
      "over to you|your turn|all yours|ready for (your )?review",
    ],
    stop: [
      `^(${everyone.replace("( ", "(")} )?(please |just )?(stop|halt|pause|stand down|hold off|enough|cease)${everyone}{0,2}${atOnce}{0,3}$`,
      "^(please )?(stop|quit) (messaging|replying|talking|responding|pinging|chatting|what you are doing)",
      "^never ?mind",
      "^(that is enough|knock it off|cut it out)",
    ],
    pass: ["pass"],

    // Failure and repetition
    failure: [
      trouble,
      "denied|refused|rejected|unreachable|unavailable|unable to|could not|can not|times out|crashed|went wrong|(not|stopped) working|did not work",
    ],
    noFailure: [
      `(no|0|zero|without|not|nothing|none|never)( _){0,2} ${trouble}( (or|and) ${trouble})?`,
      `${trouble}( ,)? (0|none|zero)`,
      "error (rate|budget|handling)",
    ],
    counter: [
      `(attempt|try|retry|retries|attempts)( (number|no))? ${count}( (of )?\\d+)?`,
      `(\\d+(st|nd|rd|th)?|${count}|first|second|third|fourth|fifth) (attempts?|try|tries|retry|retries|times?)`,
      "(\\d+ ){0,2}\\d+ ?(ms|s|secs?|seconds?|m|mins?|minutes?|h|hours?|am|pm)",
      "(request|trace|correlation|req|session)( ?id)? (_ )?[a-z\\x5f]*\\d\\w*",
      "pid \\d+",
    ],
  },
};
