import { anyOf, type Rules } from "../../language.ts";
import { moment } from "./work.ts";

/** Verbs that open an order, and seldom a statement. */
const order = anyOf(`add, analy[sz]e, approve, ask, cancel, compare, confirm, continue, create, delete, do not forget,
  find, fix(?! is| was| for), follow up, generate, give(?! me ${moment}), go ahead, go on, go for it, handle, investigate, let me know,
  look (at|into|for|over|up), make, pick, prepare, proceed, proofread, pull(?! request), put, re-?run, redo, remind,
  remove, rewrite, send, summari[sz]e, take(?! care$| your time), tell, translate, try, verify, write, carry on,
  keep going, resume, retry, revert, roll back, sign off, set up, get(?! well), bring, explain, have a look, shorten`);

/** Verbs that are nouns too, so they need an object to count: "Review the notes", not "Review is over". */
const orderOrNoun = anyOf(`book, build, call, change, check, close, deploy, do, draft, edit, email, export, file, grade,
  import, list, merge, move, open, ping, post, publish, push, read, release, restart, review, run, schedule, share, pay,
  ship, show, start, stop, test, update, upload, use, double-check, audit, archive, rebase, bump, tag, finish, triage`);
const object =
  "(the|an?|my|your|our|all|both|it|them|me|this|that|these|those|§|pr|#\\d+|(?=\\S+/\\S)\\S+|[a-z]\\S*\\.[a-z]+)";

const good = anyOf(`great, good, nice, perfect, awesome, cool, excellent, lovely, brilliant, wonderful, fine, amazing,
  fantastic, helpful, useful, solid, neat, superb, sweet, beautiful, clear, fast, quick, better, impressive`);

const everyone = "(all|both|everyone|everybody|everything|(all|both) of you|you (two|all|both)|guys|bots|team|@_)";
const halt = "(stop|halt|pause|stand down|hold off|cease|abort|freeze|wrap it up)";
const atOnce = anyOf(`it, that, this, now, right (now|there|away), here, there, for (now|today|the night), immediately,
  please, already, work, working( on (this|that|it))?, stop, until( _){1,6}, and wait( _){0,4}, what you are doing, activity, tasks`);
const chatter =
  anyOf(`messaging, replying, talking, responding, pinging, chatting, posting, answering, thanking, looping,
  acknowledging, arguing, spamming, waking, writing to, going back and forth, sending messages, reviewing each`);
const addressed = `^(@_( _){0,2} )?((${everyone}|please|just|now|(can|could|will) you|i (said|need you to|want you to)|(you )?(can|should|must|need to)) ){0,3}`;

const adverb = "((already|just|still|now|only|then|never|always|usually|often|[a-z]{3,}ly) ){0,2}";
const auxiliary =
  "(is|are|was|were|has|have(?! (an?|the|your?) )|had|does|did|will|would|can|could|should|may|might|must)";
/** After an auxiliary, these make a question that lacks its mark. */
const inverted =
  "(( not)? (you|i|we|they|he|she|there|anyone|someone)|(?<=is|are|was|were|does) (this|that|these|those|it|the|your|my))";
const past =
  anyOf(`(?!\\S*eed |\\S*eed$|embed|shed)[a-z-]{2,}ed, found, wrote, rewrote, said, sent, took, made, gave, got, ran,
  re-?ran, saw, told, left, built, caught, went, came, kept, knew, thought, brought, chose, spoke, paid, held, broke, agreed`);
const present =
  anyOf(`says, thinks, knows, owns, wants, needs(?! your?), handles, runs, writes, keeps, agrees, suggests,
  prefers, takes, covers, recommends, seems, gets, sends, (reviews|checks|reports|posts|tracks) (the|an?|it|them|that|every)`);

export const replies = {
  thanks: [
    "^(thanks|thank you|thx|cheers) (?!but|wrong)_(?! )",
    `(thanks|thank you|thx|cheers|kudos)( (so much|very much|a lot|again|all|everyone))? for( (?!(but|now|please|and ${order}) )_){1,12}`,
    `${good} (work|job|catch|find|stuff|summary|report|call|one)( (on|with)( _){1,6})?`,
    "(exactly|just) what i (needed|wanted|was (after|looking for))",
    "(i|we) (really )?appreciate( _){1,5}",
    "i will (take it from here|(read|review|look at|check|take a look)( _){0,2} (later|tomorrow|tonight|in the morning))",
  ],
  pleasantry: [
    // Thanks
    "thanks?( you)?|thx|ty|tysm|cheers|kudos|(so|very) much|a (lot|ton|million|bunch)|many|(much )?appreciated?( it)?",
    // Acknowledgements
    "ok|okay|kk?|alright|got it|gotcha|noted|understood|acknowledged|ack|roger( that)?|copy that|received|will do",
    "makes sense|fair enough|good to (know|hear)|i see|agreed|lgtm|lol|(ha)+h?|heh|huh|a+h|aha|o+h|phew|whoa|wow|yay|sure thing|of course|same here",
    // Praise
    `${good}|well (done|earned|deserved|spotted|put|played)|nicely done|love (it|this|that)|you rock|you are (the best|a star)|congrats|congratulations`,
    "(that|this|it) (helps|helped|works|worked|did it|did the trick)|works for me|sounds|looks",
    // Answers to thanks
    "you are (very |most )?welcome|no problem|np|no worries|my pleasure|any ?time|likewise|you too",
    "(happy|glad) (to help|to hear( it| that)?|it (helped|works|worked)|i could help)",
    // Goodbyes
    "bye|goodbye|(good ?)?night|see you|talk( to you)?|take care|signing off|have an? _ _|enjoy (your|the) _",
    "(no , |nope , )?(that|this) (is|will be|would be) (all|it|everything)( i (need|needed))?|nothing (else|more|further)|no ,? ?thanks?( you)?",
    // Words that only join these
    "(that|this|it) (is|was)|all|everyone|team|folks|for (now|today)|to me|very|really|super|so|and|too|again|as always",
    "later|soon|tomorrow|then|pass",
  ],
  gratitude: ["(thanks|thank you|thx|ty|cheers)(?! to)"],
  stillOpen: [
    "^(yes|yeah|yep|yup|sure|approved|confirmed|go|the|my|our|there|let's)",
    anyOf(
      "but, however, though, instead, not, wrong, missing, still, also, next, now, need, want, prefer, option, should",
    ),
    "(?=\\S*\\d)\\S+|§",
    // The shape of an order, whatever its verb.
    "(^|and )(?!(loved?|liked?|what|such|thanks|appreciate|got) )_ (the|an?|my|our|all|it|them|this|these|those|me)",
  ],
  assent: [
    `^(ok|okay|kk?|alright|all right|sure( thing)?|of course|agreed|lgtm|makes sense|fair enough|${good}(?! ?(night|morning|evening|to (know|hear)|work|job|catch|find|question)))`,
    `(sounds|looks|that is) ${good}|(that|this|it) works|works for me`,
  ],
  refusal: [
    "^(no(?! (problem|worries))|nope|nah)|never ?mind|no need|not (now|yet|today|needed|necessary)",
    "(leave|skip|forget) (it|that)|i will (take it from here|do it|handle it|think|get back)|later|tomorrow",
  ],
  acknowledgement: [
    "ok|okay|alright|all right|sure( thing)?|(you )?got it|gotcha|understood|noted|acknowledged|roger( that)?|copy that",
    "of course|absolutely|certainly|no problem|happy to( help)?|sounds good|you bet|can do|consider it done",
  ],
  standingRule: [
    "^((please|and|just) )?(do not(?! forget)|never|always|only|remember|keep|note|use|stop|avoid|ignore|leave|wait|hold|call me|be|bear)",
    "(let me know|tell me|ping me|alert me|warn me) (if|when|once)|^(if|when|whenever|once)|remind me|make (a note|sure)",
  ],
  forInformation: [
    "fyi|fyi-only|for (your )?(information|info|awareness|reference|visibility)|for your (notes|records|files)( only|$)|for the record|heads[- ]up|just so you know",
    "just letting you know|^note to self",
    "no (further )?(action|reply|response|answer)( is)? (needed|required|necessary|expected)",
    "no need to (reply|respond|answer|do anything|act)|nothing (for you )?to do|nothing (is )?(needed|required)",
    "(you )?do not (need|have) to (reply|respond|do anything)|do not (reply|respond)",
  ],
  request: [
    "please(?! (note|find|see|enjoy|ignore|disregard|do not (reply|respond|hesitate)))|pls|plz|kindly",
    "(can|could|would|will) (you|someone|somebody)",
    "(need|want|like) (you|@_) to|needs? your",
    `(^|^(now|just|then|next|and|but) |(and|but) (now|then|also) )(${order}|${orderOrNoun} ${object})`,
    `(^@_( _){0,2}|^thanks( now)?) (${order}|${orderOrNoun}) ${object}`,
    "over to (you|@_)|your turn|all yours|you are up|yours to _|ready for (you|@_|(your |a |final )?(review|sign-?off|approval|qa))",
    "(needs?(?! to)|could (use|do with)|(is|are) (ready|waiting) for) _ … @_$",
    "(handing|passing|assigning) … to (you|@_)",
  ],
  predicate: [`${adverb}(${auxiliary}(?!${inverted}(?!\\S)| need your?)|${past}(?! is | are )|${present})`],
  stop: [
    `${addressed}${halt}( (${everyone}|${atOnce})){0,4}$`,
    `(${addressed}|and )(stop|quit|cease) (${chatter}|(the|this|that|all) (loop|chatter|back[- ]and[- ]forth|conversation|ping-pong|thread))`,
    `${addressed}do not (message|reply to|ping|respond to|talk to) (each other|one another)`,
    "^never ?mind( (that|it|then))?$|^forget (it|that|about it)$|^cancel (that|it|everything)$",
    "^(that is )?enough( (now|already|of this|of that))?$|^(knock it off|cut it out|be quiet|shut up|drop it)",
    "^no more (messages|replies|chatter|back[- ]and[- ]forth)",
  ],
  pass: ["(i (will )?)?pass( , nothing to add)?"],
} satisfies Partial<Rules>;
