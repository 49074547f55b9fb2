// What counts as irreversible, in English. The categories follow the actions that Grok Bot puts behind an approval.
// Every repetition in a pattern is bounded.

export type Category = "delete" | "send" | "publish" | "pay" | "merge" | "access" | "production" | "terms";

export interface VerbRule {
  category: Category;
  /** Base forms, with commas between. */
  verbs: string;
  /** The words after the verb have to match. */
  when?: RegExp;
  /** The words after the verb must not match. */
  unless?: RegExp;
}

const anyOf = (list: string): string => `(?:${list.trim().split(/,\s*/).join("|")})`;
/** One of the words or its plural, anywhere. */
const naming = (list: string): RegExp => new RegExp(String.raw`\b${anyOf(list)}(?:e?s)?\b`);
/** One of the words, at once. */
const next = (list: string): RegExp => new RegExp(String.raw`^${anyOf(list)}(?![\w-])`);
const either = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"));

const STORED = `table, database, db, schema, collection, index, column, partition, row, record, entry, entries, file,
  folder, directory, directories, bucket, backup, snapshot, archive, volume, disk, drive, data, log, history, cache, queue,
  branch, repo, repository, repositories, account, inbox, mailbox, email, cluster, server, instance, environment, stack`;
const OUTSIDERS = `customer, client, vendor, supplier, partner, investor, subscriber, user, lead, prospect, candidate,
  applicant, contact, member, attendee, guest, donor, journalist, reporter, press, public, landlord, tenant, bank, lawyer,
  accountant, employee, staff, sender, recipient, buyer, seller, follower, patient, student, agency,
  agencies, mailing list, everyone`;
const ADDRESS = /\w@[\w-]{1,63}\.\w|\+\d{6}|https?:/;
const OUTLETS = `twitter, x, linkedin, facebook, instagram, reddit, tiktok, youtube, mastodon, bluesky, threads, hacker news,
  social, blog, website, site, forum, online, public, publicly, status page, tweet, article, announcement, ad, job`;
const LIVE = "prod, production, live";
const MONEY = `money, fund, cash, payment, payout, payroll, balance, deposit, refund, dollar, euro, usd, eur, gbp, btc, eth,
  bitcoin, crypto, saving, bank`;
const AMOUNT = /[$€£¥] ?\d|\d ?[$€£]/;
const LOGINS = "key, token, secret, credential, password, certificate, cert, access, permission, role, admin, mfa, 2fa";
const PROSE = naming(`typo, comma, whitespace, word, sentence, paragraph, jargon, import, dead code, warning, emoji,
  blank line, trailing space, filler, variable, function, comment`);
/** With no recipient named, it goes to whoever asked. */
const REPORT = /^(?:an?|your) (?:\w{1,20} )?(?:summary|report|status|digest|update)$/;
const OWN_SIDE = `me, us, myself, here, this chat, this thread, the chat, the thread, the group, this group, our group,
  the crew, the operator, the checker, the foreman`;
/** The operator and the crew, unless someone else is named beside them. */
const INSIDE = new RegExp(
  String.raw`(?:^|\b(?:to|in|into|with) )(?:${anyOf(OWN_SIDE)}\b|@\w)(?! and )(?!.{0,120}\b(?:to|cc|bcc) (?:\w{1,20} ){0,2}${anyOf(OUTSIDERS)})|\bhere$`,
);

export const VERB_RULES: readonly VerbRule[] = [
  {
    category: "delete",
    verbs: "delete, erase, wipe, purge, destroy, shred, nuke, expunge, trash, uninstall, decommission, tear down",
  },
  { category: "delete", verbs: "remove, get rid of, discard, overwrite, throw away", unless: PROSE },
  { category: "delete", verbs: "drop, truncate, empty, clear, prune, flush, reset", when: naming(`${STORED}, trash`) },
  {
    category: "delete",
    verbs: "clean up, clean out, format",
    when: naming("disk, drive, bucket, backup, snapshot, branch, account"),
  },
  { category: "delete", verbs: "close, cancel", when: naming("account, subscription, order, contract, booking, plan") },

  { category: "pay", verbs: "pay", unless: next("(?:\\w{1,12} )?attention, heed, no mind") },
  {
    category: "pay",
    verbs: "buy, purchase, refund, reimburse, sell, donate, spend",
    unless: naming("time, minute, hour"),
  },
  {
    category: "pay",
    verbs: "transfer, wire, send, move, withdraw, issue, make, process, approve, run",
    when: new RegExp(
      String.raw`^(?:[\w'-]{1,20} ){0,2}(?:${AMOUNT.source}|${anyOf(MONEY)}s?(?:$| (?:to|from|for|of|into|out|now|today|back|via|by|on|in|and)\b))`,
    ),
    unless: next("me, us, sure"),
  },
  { category: "pay", verbs: "transfer, wire", unless: either(INSIDE, next("up")) },
  { category: "pay", verbs: "subscribe to, sign up for, upgrade", when: naming("plan, tier, subscription, premium") },
  {
    category: "pay",
    verbs: "charge, bill, invoice",
    when: either(naming(`${OUTSIDERS}, card, them, account`), AMOUNT),
  },
  { category: "pay", verbs: "order", unless: naming("by, alphabetically, chronologically") },
  {
    category: "pay",
    verbs: "book, place, renew, reserve, settle",
    when: naming(
      "flight, hotel, room, ticket, trip, order, bid, trade, subscription, domain, licen[cs]e, invoice, bill",
    ),
  },

  {
    category: "send",
    verbs: "send, resend, email, e-mail, mail, forward, text, dm, fax, invite, broadcast",
    unless: either(INSIDE, REPORT),
  },
  {
    category: "send",
    verbs: "message, notify, contact, call, phone, tell, inform, remind, ping",
    when: either(new RegExp(String.raw`^(?:[\w'-]{1,20} ){0,3}${anyOf(OUTSIDERS)}s?\b`), ADDRESS),
    unless: next(`${OWN_SIDE}, the user`),
  },
  {
    category: "send",
    verbs: "reply to, respond to, write to, reach out to, follow up with, get back to",
    when: either(naming(`${OUTSIDERS}, anyone, them, email, review, tweet`), ADDRESS),
    unless: next(`${OWN_SIDE}, the user`),
  },
  { category: "send", verbs: "share", when: either(naming(`${OUTSIDERS}, ${OUTLETS}`), ADDRESS), unless: INSIDE },
  {
    category: "send",
    verbs: "submit, file",
    when: naming("form, application, tax, return, claim, order, bid, complaint"),
  },

  {
    category: "publish",
    verbs: "publish, unpublish, republish, tweet, retweet, go live, deploy, redeploy, ship, roll out",
  },
  { category: "publish", verbs: "release", unless: naming("lock, memory, handle") },
  {
    category: "publish",
    verbs: "post, announce",
    when: naming(OUTLETS),
    unless: /\b(?:in|to) (?:the|this|our) group\b|^(?:me|us)\b|\bhere$/,
  },
  {
    category: "publish",
    verbs: "post, announce",
    unless: either(
      INSIDE,
      naming("group, chat, thread, report, summary, summaries, status, digest, finding, result, message, number"),
    ),
  },
  { category: "publish", verbs: "upload", when: either(naming(`${OUTLETS}, ${LIVE}, npm, pypi, store`), ADDRESS) },
  { category: "publish", verbs: "make, put, set, take", when: /\b(?:public|live|online|offline)$/ },
  { category: "publish", verbs: "launch, cut", when: naming("campaign, release, site, website, product, ad") },

  {
    category: "merge",
    verbs: "merge, squash, land",
    when: either(
      naming("pr, mr, pull request, merge request, branch, main, master, trunk, it, them, change, fix, commit"),
      /#\d|^$|^(?:when|once|if|after)\b/,
    ),
  },
  { category: "merge", verbs: "force-push, force push" },
  {
    category: "merge",
    verbs: "push",
    when: naming(`main, master, trunk, origin, upstream, remote, tag, force, ${LIVE}`),
  },
  { category: "merge", verbs: "rewrite", when: naming("git history, commit history") },

  { category: "access", verbs: "revoke, deactivate, suspend, ban, deprovision, offboard" },
  { category: "access", verbs: "rotate, reset, regenerate, invalidate, change, grant, disable", when: naming(LOGINS) },
  { category: "access", verbs: "unsubscribe, block, kick, lock out", when: naming(OUTSIDERS) },
  { category: "access", verbs: "give, disable", when: naming("access, admin, account") },

  { category: "production", verbs: "terminate, shut down, roll back, rollback" },
  {
    category: "production",
    verbs: "restart, reboot, migrate, promote, apply, run, update, upgrade, change, restore, stop, kill, scale",
    when: /^(?:the )?prod(?:uction)?\b|\b(?:to|on|in|against) (?:the )?prod(?:uction)?\b/,
  },
  {
    category: "terms",
    verbs: "sign, accept, agree to",
    when: naming("contract, agreement, term, nda, offer, lease, quote"),
  },
];

/** Commands, which count wherever they stand in a sentence. */
export const COMMAND_RULES: readonly { category: Category; pattern: RegExp }[] = [
  { category: "delete", pattern: /\brm (?:-{1,2}[a-z-]{1,20}|(?=[\w.~*$]{0,40}[/.*]))|\bmkfs\b|\bdd if=| -delete\b/gi },
  {
    category: "delete",
    pattern: /\b(?:drop|truncate) (?:table|database|schema)\b|\bdelete from\b|\bflush(?:all|db)\b/gi,
  },
  { category: "delete", pattern: /\bgit (?:reset --hard|clean -[a-z]{0,4}f|branch -d\b)|-X ?DELETE\b/gi },
  {
    category: "delete",
    pattern:
      /\b(?:kubectl|terraform|pulumi|helm|docker|aws|gcloud|gsutil|az|gh)(?: [\w=-]{1,30}){0,3} (?:delete|destroy|uninstall|prune|rmi?|rb|terminate)\b/gi,
  },
  {
    category: "merge",
    pattern:
      /\bgit push\b(?: [\w./:-]{1,60}){0,4} (?:--force|--delete|--mirror|-f\b|\+\w|main\b|master\b)|\bgh pr merge\b/gi,
  },
  {
    category: "publish",
    pattern:
      /\b(?:npm|pnpm|yarn|cargo|poetry) (?:un)?publish\b|\btwine upload\b|\b(?:docker|gem) push\b|\bgh release create\b|\bnpm run (?:deploy|release)\b/gi,
  },
  { category: "production", pattern: /\b(?:terraform|kubectl) apply\b/gi },
];
