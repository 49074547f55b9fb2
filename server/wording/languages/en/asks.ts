import { anyOf, type Rules } from "../../language.ts";
import { moment } from "./work.ts";

const wh = "(what|which|where|when|who|whom|whose|how|why)";
const auxiliary = "(do|does|did|is|are|was|were|will|would|should|shall|can|could|may)";

/** What only the reader can give. */
const input = anyOf(`approval, go-ahead, go ahead, ok, okay, sign-?off, confirmation, decision, answer, reply, response,
  input, permission, review, help, choice, pick, call, green light, credentials, password, login, sign-in, word,
  instructions?, guidance, authori[sz]ation, consent, signature, clarification, go, yes`);

/** A word from the reader without which work does not go out. */
const verdict = anyOf("approval, sign-?off, signature, go-ahead, decision, confirmation, ok, authori[sz]ation");

/** What the reader does to unblock a bot. */
const provide = anyOf(`confirm, verify, approve, choose, pick, select, specify, provide, clarify, advise, decide, enter,
  tell me, give, send, reply, answer, sign, log in, log back in, review, share, paste, upload, attach, grant, unlock,
  authori[sz]e, (re-?)?authenticate, (re-?)?connect, affirm, validate, indicate, state, double-check`);

/** Acts that are hard to take back, so that offering one asks for leave. */
const weighty = anyOf(`go ahead, proceed, continue, deploy, release, ship, merge, publish, delete, remove, drop, pay,
  overwrite, roll (it )?back, revert, cancel, book, buy, purchase, submit, force-push, (send|post|push) (it|them)`);

/** What a bot may lack, and cannot get by itself. */
const access = anyOf("access, permissions?, rights, credentials, password, passphrase, code, key, token, login");
const human = "(someone|somebody|an? (human|person|admin|owner)|a second person)";
const halted = "(waiting|blocked|stuck|holding|holding off|paused|parked|on hold|standing by|stay put)";

const speaker = "(^|(i am|we are|i will be|it is|this is|that is) )((still|just|now|currently) )?";
/** A choice whose other side is to do nothing. */
const orNothing = "or (is … enough|(shall i |should i |just )?leave it (at that|there)|not bother)";
const help = "(help|assist|serve)";

export const asks = {
  question: [
    `(?<! )((for|in|on|at|to|from) )?${wh} ${auxiliary} (you|i|we|your)`,
    "^((for|in|on|at|to|from) )?(which|what|how many|how much|how long)( _){1,2} (do|would|should|shall|will|are) (you|i|we)",
    "(?<! )(for|in|on|at|to|from) (which|what) _ (you|do|would|should)",
    "^how (many|much)( _){1,2} you",
    `^how (long|soon|often|far) ${auxiliary}`,
    "^(do|did|would|will|can|could|are) you",
    "^(should|shall|may) (i|we)",
    "^(is that|is this|is it) (correct|right|ok|okay)",
  ],
  needsInput: [
    `(please|kindly)( ,)?( (just|first|also))? (${provide}|check (the|that|this|these|if|whether)|ensure that)`,
    `^((now|first|just|then) )?(confirm|tell me|give me(?! ${moment})|point me|send me|reply (with|yes|§))`,
    "^(choose|pick|select) (one|an option|between|which)",
    "^(sign|log) in … (and i|so i|so that i|then i|to continue)",
    `let me know ${wh}|let me know (whether|your|the)`,
    "let me know if (i should|i (can|may) (go|proceed)|(that|this|it|everything) is (correct|right|ok|okay))",
    `(i|we)( (will|would|just|still|also|first|only|do)){0,3} (need|require) (your|you to|to know|to confirm with you)`,
    `(i|we)( (will|just|still|also)){0,2} need (the|a|an) (name|date|time|number|address) (of|for|you)`,
    `(^|(i|we|and)( (will|just|still|also)){0,2} )need( (?!to )_){0,3} ${access}(?! to be| (review|change|freeze))`,
    `^needs? (your( _)?|an?) ${input}`,
    `your( _){1,2} (is|are)( still)? (needed|required)`,
    `i am( still)? missing( (the|an?|your)( _){0,2} ${access}| ,)`,
    `^over to you|^(paste|enter|type|drop|upload) (it|them|that|the _( _)?) (here|below)`,
    "^((just|sure) )?to confirm( then| that)?( ,| you)",
    "^confirming (you|that you|an?)",
    "^(verify|check|review) (the|these) (following|details)",
    "^(it is )?your (call|choice)$",
    "if (i (understand|understood|have (that|this|it))( you)?|my understanding is) (right|correct|correctly)",
    "(?<=, )(correct|is that (right|correct|ok|okay))(?! )",
  ],
  blocker: [
    "(can not|unable to|not able to|will not be able to) … (until|unless|without|before) (you|your|someone|somebody)",
    `(can not|unable to) … without (an? |the )?${input}`,
    `${speaker}${halted} (for|on|until|pending) (you|your|(an? |the )?${input})`,
    `${speaker}(awaiting|pending) (your( _)? )?${input}`,
    `i will (wait|hold|hold off|pause|stay paused) … (for|until) (you|your)`,
    `(this|it|that|the _( _)?) ((still|now|just|only) )?(needs|requires|is waiting (for|on)) (your( _)? ${input}|you to|${human}( to|$))`,
    `you (will )?(need|have) to (tell me|decide|choose|sign in|log in|log back in|approve|(re-?)?authenticate|reconnect|grant|unlock)`,
    `(once|as soon as|after|when) you( have)? (${provide}|approved|confirmed|signed|logged|accepted|chosen|decided|granted|added|sent)( _){0,8}( ,)? (i|we) (will|can)`,
    `(i|we) (will|can)( _){1,12} ((once|as soon as|after) you (${provide}|say)|if you (confirm|approve))`,
    "(i|we)( _){0,2} need … from you",
    `(ready|queued|staged|waiting|up) for your( _)? ${verdict}`,
    `(${halted}|(i|we) will (wait|hold|pause|not)) … (until|till|unless) (i|we) (hear( back)? from you|hear back$|(get|have) (your|an?|the)( _)? ${input})`,
    "need … before i can",
    `${halted} … until (you|${human})`,
    "(can not|unable to) (proceed|continue|carry on|go (on|further|any further)) without",
    `(will not|can not) _( _)? without (your )?(permission|approval|consent)`,
    `${human} … (has|have|needs?) to … before (i|we) can`,
    `only you can (${provide}|do)`,
    "^(reconnect|re-?authori[sz]e|unlock|approve|accept|enable|grant|touch|tap|plug|paste|enter|add me)( \\S+){1,10} and i (will|can)",
  ],
  readBack: ["^((so|then) )?you (want|would like|wish)(?! me)"],
  noNeed: [
    "(nothing|no one|nobody|none)( _){0,3} (needs?|needed|requires?|waiting|pending|awaiting|blocked)",
    "(not|no longer|never) (need|require|waiting|blocked)|need nothing|no need",
    "if (you (need|ever|have any|notice|see|spot|prefer|change)|anything|something|there is anything|needed|i need)",
    "if you (want|would like) (any|more|changes|a|an|it|me to also)",
    "(when|whenever) i need|feel free|any ?time|at your (leisure|convenience)|when you (have (time|a (moment|minute|chance))|get a chance)|next time|in (the )?future",
  ],
  signOff: [
    "anything (else|more|further)|(?<!or )something (else|more)",
    "(further|more|other|additional) (help|assistance|questions?|needs|concerns|requests)",
    `${help}( you)? (further|more|with anything|with something|in any|any further)|further ${help}`,
    `(anything|something) (that )?i (can|could|may) (do|${help})`,
    `^(can|could|may) i (still )?(${help}( you)?|be (of )?_( to you)?)$`,
    `(how|what) (else )?(can|may) i (${help}|do for)`,
    "what else (can|may|could|do you|would you)",
    "(will|would|is) that (be )?(all|it|everything)( for (now|today))?$",
    "do you still need me",
    "(does|did) (that|this) (help|make sense|answer)|(was|is) (that|this)( _)? (helpful|useful)",
    "^(any )?(questions|thoughts)$|any questions",
    "let me know (what you think|your thoughts|how it goes|how that goes|when you (need|want))",
    "^(just )?(let me know|tell me|ping me|shout|holler) (if|should) (you (need|have|ever|spot|notice|see)|anything|there)",
    "^(just )?(let me know|ping me|shout|holler) if you (want|would like)",
    "^how (are you|is it going|was your _)( doing)?( today)?$|^what is (next|up)$",
    "^how (did … go|was (the|your) _)$|^(sounds? good|makes? sense)$",
    "what (would you like|do you want|should i|shall i) (me )?(to )?(do|work on|tackle) next",
  ],
  offer: [
    "^((do|would) you )?(also )?(want|like|need) (me|us) to",
    "^(would you|do you) (also )?(like|want) (an?|the|it|this|that|more|one|them|these|to see)",
    "^(want|need|interested in|care for|fancy)",
    "^(shall|should|can) i also",
    "^(shall|should) i … (too|as well)$",
    `^(shall|should) i( \\S+){1,14} ${orNothing}`,
    "^would (it|that|an? _( _)?) (help|be (useful|helpful))",
  ],
  extra: ["also", "too$", "as well", "while i am at it", "next time", orNothing],
  decision: ["or", "before", "first", "instead", "anyway", weighty],
  setback: [
    "(i|we)( _)? (can not|could not|unable|not able)",
    "^(can|could) not",
    "unfortunately",
    "(^|(am|is|are|was|got|still) )(blocked(?! (for|off|out))|stuck)",
  ],
  listsQuestions: [
    "(interview|survey|discussion|quiz|practice|sample|customer|common|top|suggested|frequent|asked) questions",
    "(subject lines?|headlines?|titles?|hooks?|taglines?) (ideas|options)|faqs?",
    "(here are|here is) … (subject lines|headlines|titles|hooks|taglines)",
  ],
  outline: [anyOf("outline, shape, structure, skeleton, agenda, sections, headings, chapters, slides, contents")],
  leadIn: [
    "why(?!( _){0,2} (you|your))",
    "what (changed|happened|broke|went (wrong|well)|caused|is (new|left|going on)|(does|did) (this|that|it) mean)",
    "how (did|does|come|bad|so)(?! you| your)",
    `(the|my) ${anyOf("cause, reason, result, fix, catch, culprit, problem, verdict, upshot, takeaway, guess, _ news")}$`,
  ],
  rhetorical: [
    "(?<!^i |^we )(asked|asks|is asking|are asking|wondered|wonders|wants to know|wrote|writes)( _){0,3} ,",
    "^(you|he|she|they) (asked|wondered)",
    "^(the|their|his|her)( _)? question (was|they)|^(subject|title|headline) ,",
    "^(guess what|who knew|who knows|who would have thought|what could( possibly)? go wrong|is not that _)$",
    "(?<=, )(huh|eh)(?! )",
    "ask(ed|ing)? (myself|ourselves)",
  ],
  selfAnswer: [
    "because",
    "(it )?turns out",
    "(the )?(short )?answer",
    "(yes|no|nope|not (really|quite|yet|always|necessarily|at all))$",
    "(sometimes|usually|mostly|partly|rarely|hardly|(it )?depends)$",
  ],
  withdrawal: [
    "never ?mind|nvm|scratch that",
    "(^|(i|we)( have)?( just)? )(went|gone) (ahead|with)",
    "(found|figured|worked|sorted|answered|solved|got) … (myself|on my own)",
    "^(i )?(have )?(figured (it|that) out|found the answer|answered my own)",
    "(ignore|disregard|forget|withdraw|withdrawing) (that|my|the)( (last|earlier|previous|above))?( (question|message|request|ask)|$)",
    "no longer (need|needed|blocked|waiting)|(not) need … (any ?more|after all)",
    "no need to (answer|decide|confirm|choose|pick|sign in|log in)",
    "^(i am )?unblocked",
  ],
  ownChoice: [
    "(i|we)( have)?( just)? (chose|chosen|picked|decided|opted|assumed|defaulted|settled on|used)",
    "(^|(i am|we are) )(going (with|ahead)|assuming|defaulting to|proceeding)",
    "(i|we) will( just)? (go (with|ahead)|assume|default to|proceed with)",
    "(i )?found (it|the answer)",
  ],
  stillAsking: [
    "still (need|needs|waiting|blocked|open)",
    "for (context|reference|background)|to help you (decide|choose)|in case (it|that) helps",
    "(once|when|until|as soon as|after|if) (you|i (hear|have|get|know))",
  ],
  meanwhile: ["meanwhile|(in the )?meantime|in the interim|while (i wait|waiting|you (decide|think|check))|until then"],
} satisfies Partial<Rules>;
