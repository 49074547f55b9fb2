// What the bench's people and bots say. "@" is a thing, "#" a number and "(a|b)" a choice, so few texts come twice.
export const ENGLISH = {
  things: [
    "the (invoice|payroll|audit|billing|usage) (export|job|sheet)",
    "the (checkout|login|search|upload) (suite|flow|service)",
    "the (pricing|careers|status|landing) page",
    "(last week’s|yesterday’s|the open|the urgent) tickets",
    "the (nightly|weekly|offsite) (backup|import|digest)",
    "the (vendor|customer|waiting|mailing) list",
    "the (onboarding|renewal|launch) email",
    "(order|ticket|batch|build) #",
  ],
  requests: [
    "Please (look at|go over|read) @ and tell me what (changed|is missing|stands out).",
    "(Can|Could) you (check|fix|update) @ before (the standup|Friday|we ship @)?",
    "Why is @ (slower|larger|later) than (on Monday|@|usual)?",
    "(Summarise|Compare|Shorten|Translate) @ for (me|the board|the # new people).",
    "(Thanks|Great|OK), (that helps|now send @ to finance|leave @ as it is).",
  ],
  acks: ["(On it|Will do|Got it).", "(Looking at|Checking|Opening) @ now.", "Sure, I’ll go through @ and report back."],
  results: [
    "There are # rows in @, and # of them changed since yesterday. Most of the changes come from (two|three|a few) customers who moved to the (annual|team|free) plan.",
    "The slow part of @ is one query that takes # ms. It scans the whole table because the filter on (region|owner|date) has no index.",
    "Done. I (updated|fixed|rebuilt) @ and all # checks pass. The details are at https://ci.example/run?id=#",
    "I couldn’t reproduce the problem in @. The last # runs look the same as usual, apart from one timeout in `(fetchRates|loadUser|flush)` at 03:12.",
    "Nothing new in @ this hour: # items, none of them urgent. Let me know if you’d like the full list.",
    "Compared with @, @ is up #% (this week|since March|in Europe). That is (within|just outside) the usual range.",
    "Three things stand out in @:\n- # entries have no owner\n- @ is listed twice\n- the total is off by # euros",
    "I see two ways to handle @, and the (first|second) is about # minutes of work. (Which do you prefer?|I went with that one.|It needs no downtime.)",
  ],
};

export const GERMAN = {
  things: ["(die Rechnung|die Bestellung|das Ticket) #", "die (Kundenliste|Preisseite|nächtliche Sicherung)"],
  requests: ["Bitte (prüfe|kürze|übersetze) @ bis (morgen|Freitag).", "Kannst du @ mit # Zeilen vergleichen?"],
  acks: ["(Bin dran|Einen Moment).", "Ich prüfe @."],
  results: [
    "Für @ gibt es # Einträge, davon # seit gestern geändert. Die meisten stammen aus (München|Zürich|Köln).",
    "Ich habe @ (aktualisiert|hochgeladen), alle # Prüfungen sind grün.",
    "Die Abfrage über @ dauert # ms, weil ein Index fehlt. Soll ich ihn anlegen?",
  ],
};

export const JAPANESE = {
  things: ["(請求書|注文|チケット)#", "(顧客リスト|料金ページ|夜間バックアップ)"],
  requests: ["@を(確認|要約|修正)してください。", "@が#件も増えたのはなぜですか？"],
  acks: ["(承知しました|確認します)。", "@を見ています。"],
  results: [
    "@には#件の行があり、そのうち#件が昨日から変わりました。(大半は年間プランへの移行です|急ぎのものはありません)。",
    "@の処理に#ミリ秒かかっています。`(region|owner)` に索引がありません 🐢",
  ],
};
