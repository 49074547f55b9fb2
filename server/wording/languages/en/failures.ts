import { anyOf, type Rules } from "../../language.ts";

const trouble = anyOf(`errors?, errored, failures?, exceptions?, timeouts?, crash(es|ed|ing)?, fail(s|ed|ing)?, broken,
  time[sd]? out, timing out, blocked, denied, refused, rejected, unreachable, unavailable, aborted, outages?, stuck,
  unauthori[sz]ed, forbidden, unsuccessful, fatal`);
const count = "(\\d+|one|two|three|four|five|six|seven|eight|nine|ten)";
const duration = "(\\d+ )?\\d+ ?(ms|s|secs?|seconds?|m|mins?|minutes?|h|hours?|am|pm)";
const ordinal = "(\\d+(st|nd|rd|th)|first|second|third|fourth|fifth|sixth)";

export const failures = {
  failure: [
    trouble,
    "(unable to|could not|can not)(?! (find|see|spot) (any|anything))",
    "went wrong|(not|stopped) (working|responding)|(did|does) not (work|respond|start|load)|no luck",
    "(is|are|went|still) (down|red)$|not found|(token|session|login|certificate|key) (has |is )?expired",
    "(http|status|returned|returns|got an?) [45]\\d\\d$|out of (memory|space)|disk (is )?full|rate[- ]limited",
    "[a-z]+(error|exception)|econn[a-z]+|etimedout|enoent|eacces",
  ],
  noFailure: [
    `(no|0|zero|without|nothing|none|never|free of)( (?!but|because)_){0,3} ${trouble}(( ,| or| and| , or)( _)? ${trouble}(?! (to|with|on) )){0,3}`,
    `not( (see|find|seen|found|been|any|an?)){0,3} ${trouble}`,
    `${trouble}( _)?( ,)? (0|none|zero)`,
    "(error|failure|crash) (rates?|budget|handling|logs?|pages?)",
    `(fixed|resolved|cleared) (the|all|both|an?|\\d+)( _){0,2} ${trouble}`,
  ],
  retry: [
    "retrying|re ?(attempting|connecting|running|sending)|(will|to|me) retry|(trying|try|attempting|running)( _){0,3} again",
    "(another|one more) (try|attempt|go)",
  ],
  counter: [
    `(attempt|try|retry|retries|attempts|retrying)( (number|no|count))? ${count}( (of )?\\d+(?! (ms|s|seconds?)))?`,
    `(${ordinal}|${count}) (attempts?|try|tries|retry|retries|times?)`,
    `${duration}( ?${duration}){0,2}`,
    "(request|trace|correlation|req|ray)( id|.?id)? ([a-z]{1,5} )?(?<!pull request )[a-z\\x5f]*\\d\\w*( [\\da-f]{4,12}){0,4}",
    "req\\x5f\\w+|pid \\d+",
  ],
} satisfies Partial<Rules>;
