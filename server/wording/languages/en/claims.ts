import { anyOf, type Rules } from "../../language.ts";

/** Participles of work that a state alone can claim: "the fix is deployed". */
const achieved = anyOf(`fixed, resolved, repaired, patched, implemented, merged, deployed, shipped, published, pushed,
  committed, submitted, uploaded, imported, exported, migrated, upgraded, restored, reverted, rolled back, rebuilt,
  rotated, renewed, drafted, written up, ported, moved over, cleaned up, wrapped up, refactored, reconciled, sorted out, taken care of`);

/** Participles that as a state may be a plain fact: "the call is scheduled". Finding and reading are no work done. */
const changed = anyOf(`released, posted, sent, emailed, forwarded, filed, delivered, installed, updated, created, added,
  removed, deleted, archived, renamed, moved, replaced, restarted, configured, set up, saved, written, rewritten,
  generated, applied, corrected, booked, reserved, scheduled, rescheduled, cancell?ed, ordered, purchased, bought, paid,
  refunded, transferr?ed, processed, placed, synced, shared, closed, enabled, disabled, bumped, tagged, rebased,
  translated, converted, backed up, invited, registered, arranged, issued, revoked, built`);

/** Of those, the ones that are seldom a plain fact, unless someone asked after it. */
const delivered =
  anyOf(`sent, emailed, forwarded, filed, posted, booked, updated, created, written, rewritten, generated,
  applied, corrected, refunded, paid, synced, backed up, set up, rescheduled, released, rebased, translated, handled`);

const finished = "(done|finished|completed?)";
const did = `(finished|completed|${achieved}|${changed})`;
const going = "(?!fail|miss|wait|pend)\\S+ing";
/** The subject of a report in headline style, which drops "the" and "is". It names a thing, where "Dana sent…" names a doer. */
const headline = `(_ )?${anyOf(`changes?, (hot)?fix, patch, pr, branch, build, release, backup, migration, export, import, sync, job,
  report, draft, notes, docs, file, (spread)?sheet, deck, slides, email, invite, reminder, invoice, payment, refund, order`)}`;
/** V8 unrolls a count of three or less, and would compile the long list after it once for each copy. */
const adverb = "( (now|just|already|all|also|both|fully|finally|successfully)){0,4}";
const object = "(the|an?|my|your|our|all|both|it|them|this|that|these|those|everything|§|(pr |issue |v)?#?\\d\\S*)";

/** Verbs that order a change, as against a search. */
const change =
  anyOf(`add, book, buy, cancel, change, create, delete, deploy, do (it|that|so), draft, email, export, fix,
  import, install, make, merge, move, order, pay, post, publish, push, release, remove, rename, reserve, restart, save,
  schedule, send, set, share, ship, start, submit, transfer, purchase, update, upload, write, confirm, proceed, go ahead, go for it`);

export const claims = {
  done: [
    `^(all |both )?(${finished}|fixed|all set|success|sorted|mission accomplished)( now)?$`,
    `^(done|finished) (with|and|\\S+ing)`,
    `(i|we)( have)?${adverb} (done|${did}|wrote|rewrote|made (the|an?|your|all|those)|set (the|an?|your)|took care of)`,
    `(i|we) have${adverb} (confirmed your|started \\S+ing)`,
    `(i|we) (was able|were able|managed|have managed) to ${change}`,
    `your( _){1,3} (has been|have been|was|were|is|are)${adverb} (successfully (made|${did})|(made|${did}) successfully)`,
    `your( _){1,3} (has|have) been${adverb} (made|booked|reserved|scheduled|confirmed|sent|placed|submitted)`,
    `(i am|we are|you are)${adverb} (done|finished|all set)`,
    `^((just|successfully|also) )?${did}( and _)?( ${object}| to _| and _|$)`,
    `^((just|successfully|also) )?(?!\\S+ (up|back|over|out|care) )${achieved} (?!\\S+s )_ (to|on|in|for|from|with|into|and)`,
    `^as (requested|asked|agreed|promised)( \\S+){1,8} (is|are|was|were)${adverb} ${did}`,
    `(is|are|has been|have been)${adverb} ${finished}`,
    "(is|are) (now (live|green|working|passing|up)|(green|working|passing|live) (again|now)|back (up|online))",
    "(now (pass|passes|works)|(pass|passes|works) (now|again))$",
    `(is|are|has been|have been)${adverb} ${achieved}`,
    `^_( _){0,2}${adverb} (${finished}|succeeded)$`,
    `^(it|that|everything) is${adverb} (sorted|handled|dealt with)$`,
    "(^|(i|we)( have)? )(opened|raised) (an?|the)? ?(pr|pull request|ticket|issue)",
  ],
  doneUnlessAsked: [
    `^(the|your|it|that|everything|both|all)( _){0,3} (is|are)${adverb} ${delivered}(?! (in|by|every|each|daily|weekly|at _ time))`,
    `^(the|your)( _){1,3} (was|were)${adverb} ${achieved}( (today|just now|this _))?$`,
    `^${headline}${adverb} (${achieved}|${delivered}|processed) (to|with|for|into)(?! … (is|are|was|were|has|have) )`,
    `^(the )?${headline} (finished|completed) (at \\d\\S*|without _|cleanly)$`,
    "(ticket|issue|case)( #?\\d+)?( is)? closed$|now up to date|up to date now",
    "^(the|your|it)( _){0,3} (went|(has|have) gone) (through$|out( to|$))",
    `(is|are) now (${changed}|in place)|(is|are) (${changed}|in place) now`,
    // A second result in the same breath makes a report of what may be a plain state.
    `(is|are)${adverb} ${changed}( (for|on|to|in)( _){1,4}( ,)?)? and`,
    `^(all \\d\\S*|your)( _){1,3} (is|are)${adverb} (?!scheduled|closed|disabled|enabled)${changed}`,
    "^(the|your|our)( _){1,3} (is|are) live$",
    `(has|have) been${adverb} (${did}|made|confirmed|set|signed)`,
    `(is|are|was|were|has been|have been)${adverb} (successful|an?( _)? success)`,
    `^(?!\\d)_( _)?${adverb} (${achieved}|sent|posted|booked|saved|updated|created|added|issued|revoked|filed|processed)( and \\S+ed| for the _( _)?)?$`,
    "successfully",
    "^(the|your|it|everything)( _){0,3} (is|are) (now )?ready( for (your )?review|$)",
  ],
  doneOnOrder: [
    `(is|are|was|were|got|now)${adverb} (${did}|done|made|confirmed|set)`,
    `^_( _){0,2} (${did}|made|confirmed|successful)$`,
    `^(the|your|it)( _){0,3} (is|are)${adverb} ready`,
    `(is|are)${adverb} (live|in place|on (its|the|their) way|en route|under ?way)`,
    `(is|are) (now ${going}|${going} now)`,
    "(has|have|was|were)( been)?( now)? (started|begun)",
    "(has|have) been (?!un)\\S+ed",
    `(started|began|begun) ${going}|(i|we)( have)?${adverb} (started|set|confirmed|got (you|it|your))`,
    `^your( _){1,3} (${did}|made|confirmed)`,
    "^((please|(i )?hope you) )?enjoy(?! (your|the) (day|evening|night|weekend|rest|holiday|break|time))",
    "(went|has gone) (through|out)|^(it|that|the _|your _) worked",
  ],
  goAhead: [
    "^(yes|yeah|yep|yup|sure|correct|right|exactly|confirmed|approved|agreed|excellent|awesome|perfect|fine|good|great|ok|okay|lgtm)",
    "(that|this|it|everything) (is|would be|will be|all)( _)? (right|correct|good|fine|great|perfect|it|ok|okay|what i)",
    "(?<!not )(correct|confirmed|approved)$|i (confirm|agree|approve)|you are right|please do|all (good|right)$",
    "(sounds|looks|seems) (good|great|right|fine|perfect)|(that|it) (works|will work|will do|suits)|works for me|you got it",
    `(^|^(please|now|just) |(can|could) you (please )?)${change}`,
  ],
  finding: [anyOf(`removed, deleted, renamed, moved, replaced, disabled, revoked, cancell?ed, archived`)],
  diagnosis: ["why|investigate|cause[sd]?|what (broke|happened|went wrong|is wrong)"],
  common: [
    anyOf(`the, an?, my, your, our, it, is, are, was, were, has, have, been, do, does, i, you, me, we, to, of, in, on, at,
      for, with, and, or, out, up, now, that, this, all`),
  ],
  inquiry: [
    "^(?!how … (going|coming|go)(?!\\S)|(any|what is the) (news|updates?|progress|status))(please )?(what|which|where|when|who|why|how|is|are|was|were|has|any|find|look|check|investigate|list|show|tell|search)",
    "(can|could) you (please )?(find|look|check|tell|see|list|show|search)",
  ],
  notDone: [
    "not|never|nothing|none|neither|unable|nobody|^no|failed to|yet to",
    "will|going to|about to|would|should|could|can|might|may|must|to be|(needs?|wants?|plans?|trying) to|being|getting",
    "almost|nearly|partly|partially|mostly|half|halfway",
    "because|since|cause|which|who|how|why|what|where|(?<!^)that (i|we|was|were|has|have)",
    "^(he|she|they) (has|have|had|is|are|was|were|just|\\S+ed)|someone|somebody|usually|typically|normally|always",
  ],
  condition: [
    "if|once|when|until|unless|whether|as soon as|before|^after … (is|are|has|have)|assuming|suppose",
    "says?|said|reported|reports that|tells me|told me|according to|claims?|claimed",
    "(make sure|ensure|(please|to) (confirm|verify|check))",
  ],
  unfinished: [
    "so far|to go$|in progress|still (working|running|going|to do)|\\d\\S* (remain|remaining|left)",
    "(?<part>\\d\\S*)( _)? (of|out of) (the )?(?!\\k<part>(?!\\S))\\d\\S*",
    "(?<share>\\d+)/(?!\\k<share>(?!\\S))\\d+|\\d\\d?% (done|complete)",
    `${did}( (to|into|on)( _){1,3})? by (?!me|\\S+ing|\\d)_`,
    `^${changed} , \\d\\S*`,
    "\\S+ (days?|weeks?|months?|years?) ago|last (week|month|year)",
    "^done ,? ?(means|when)|definition of done",
  ],
} satisfies Partial<Rules>;
