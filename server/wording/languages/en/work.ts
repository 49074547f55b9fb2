import { anyOf, type Rules } from "../../language.ts";

/** A short wait, as in "give me a minute". */
export const moment = "(a|one|two|a few|a couple( of)?|five|ten|\\d+) (moments?|secs?|seconds?|mins?|minutes?|bit)";

const doing = anyOf(`checking, looking, reading, reviewing, running, re-?running, retrying, trying, testing, fixing,
  working, starting, pulling, fetching, searching, digging, investigating, drafting, writing, building, rebuilding,
  deploying, preparing, gathering, collecting, compiling, analy[sz]ing, updating, opening, scanning, verifying, diving,
  going through, putting, setting up, sending, generating, creating, downloading, uploading, installing, importing,
  exporting, comparing, taking a (_ )?look, kicking off, picking (it|this|that) up, restarting, merging, pushing,
  applying, tracing, reproducing, debugging, researching, summari[sz]ing, booking, loading, querying, migrating,
  rolling back, adding, removing, grabbing, editing, proofreading, calculating, processing, publishing, posting,
  getting (started|on it), inspecting, patching, reverting, rewriting, translating, crunching, bisecting, triaging,
  beginning, continuing, resuming, amending, revising, redoing, recalculating, rechecking, converting, counting, streaming,
  spinning up, tracking down, checking out, narrowing down, cleaning up, sorting out, taking (this|that|it)( one| on)?`);

const toDo = anyOf(`check, look, (take|have) a (_ )?look, start, get (started|on|right on|the|that|this|it|you), dig,
  investigate, review, run, re-?run, retry, fix, pull, fetch, draft, read, try, do (it|that|this), handle, find, see,
  take care of, search, put, prepare, write, go through, work on, test, verify, grab, build, set (it |that )?up, trace,
  compare, gather, collect, compile, analy[sz]e, inspect, reproduce, debug, narrow, rule (it |them |that )?out, track down, sketch`);

/** What follows a verb, and not a noun, in -ing: "Running the suite", not "Running costs". */
const complement =
  anyOf(`the, an?, my, your, our, all, both, every, each, it, them, this, that, these, those, now, into,
  on, at, for, through, over, in, up, to, with, again, whether, if, why, what, how, which, who, where, §, logs?, tests?, (?=\\S+[./]\\S)\\S+`);

const verb = "(is|are|was|were|took|takes|shows?|showed|gives|gave|found|failed|fixed|fixes|helped|did|would|i see)";
const period = "(day|hour|week|month|morning|evening|night|time|run|\\d\\S*|\\S+day)";

export const work = {
  working: [
    "^((i am|we are) )?(right )?on it",
    "^(will do|leave it (with|to) me|coming (right )?up|right away|in progress|under ?way)$",
    `^((now|still|first|just|currently) )?${doing}( ${complement}|$)`,
    "^(?!\\S*thing|stopping|pausing|standing|signing|waiting|passing|missing|trending|pending|failing)\\S+ing … now$",
    `(i am|we are)( (now|still|just|currently|also))? ${doing}(?! (out|forward|low|late))`,
    `(let me|let's|^i will|(and|so) i will|i shall|i am going to|(?<! )time to)( (now|first|just|quickly|go|also))? ${toDo}`,
    "let me(?! know| be | explain| clarify| summari[sz]e| recap)",
    `^will ${toDo}|i will (get back to you|report back|update you) (shortly|soon|in a (moment|minute|bit|few))`,
    "i will(?! stop| pause| leave| stand) … (now|right away|straight away)$",
    `^(one|just a) (moment|sec|second|minutes?|bit)|^give me ${moment}|i am about to`,
    "(i|and) will( _){1,8} (shortly|in a (moment|minute|sec|second|bit))",
    "^(hang on|hang tight|hold on|stand by|bear with me)",
    "^i will (tell you|let you know|report back|update you|ping you) (when|once|as soon as) (it is|i am) (done|ready|finished)",
  ],
  later: [
    `tomorrow|tonight|later|next ${period}|(every|each) ${period}|daily|weekly|hourly|whenever|on \\S+day`,
    "from now on|going forward|in (the )?future|as usual|in the morning|this (afternoon|evening)",
    "i will … at \\d\\S*",
    "i will … (again|back) (in|after)( _){1,3} (minutes|hours?|days?)",
    `i will ${toDo} … (if|once|when|after|as soon as)`,
    `^(if|once|when|after)( \\S+){1,12} i will`,
    "i will (try to (keep|remember|avoid)|see you)",
    "^looking (good|forward|fine|great)|^checking in$|^(running|looking) at \\d\\S*",
    `^${doing} … (here|below|attached)$`,
    `^${doing}( (?!(if|whether|why|what|how|which|that|where|i will|this|it|so)(?!\\S))\\S+){0,14} ${verb}`,
  ],
  aside: [
    "i will(?! keep)|will (report|update|post|let)",
    "(this|it|that) (may|might|will|could|should) take|should (not )?(take|be)|(this |it )?will not (take|be) long",
    "back (in|soon|shortly|with)|more (soon|shortly)|(results?|updates?) (soon|shortly|to follow)|eta|stay tuned",
  ],
} satisfies Partial<Rules>;
