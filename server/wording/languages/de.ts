import { anyOf, type Language } from "../language.ts";

const did = anyOf(`erledigt, abgeschlossen, behoben, veröffentlicht, gesendet, verschickt, gebucht, erstellt,
  aktualisiert, hochgeladen, gelöscht, eingerichtet`);

/** German: common phrases only, and unmeasured. None may be an English word. */
export const de: Language = {
  rules: {
    needsInput: [
      "bitte (bestätigen?|wählen?|nennen?|sag|sagen|trage?|gib|schicke?|melde)",
      "ich (brauche|benötige)( noch| nur| zuerst)? (deine?n?|ihre?n?)",
    ],
    blocker: ["(ich )?warte auf (dich|deine?n?|ihre?n?)", "nicht (weiter|weitermachen|fortfahren)( ,)? (bis|solange)"],
    signOff: ["sonst noch (etwas|was)", "noch (etwas|fragen)", "weitere fragen"],
    offer: ["^soll ich"],
    extra: ["auch|außerdem|zusätzlich"],
    decision: ["oder|bevor|zuerst|trotzdem|löschen|veröffentlichen|fortfahren|senden"],
    withdrawal: ["hat sich erledigt", "selbst (gefunden|herausgefunden)"],
    done: [`^(alles )?(fertig|${did})$`, `(ist|sind|wurden?|ich habe) … (fertig|${did})`],
    notDone: ["nicht|nichts|keine?n?|werde|wird|beinahe"],
    condition: ["wenn|sobald|ob"],
    unfinished: ["bisher|bislang"],
    working: ["bin dran", "ich (schaue|prüfe|kümmere mich|sehe nach)", "^(einen moment|wird erledigt)"],
    later: ["morgen|später|täglich"],
    pleasantry: [
      "danke( dir| schön| sehr)?|dankeschön|vielen dank|alles klar|verstanden|prima|perfekt|gute arbeit|gern geschehen|tschüss|gute nacht",
    ],
    gratitude: ["danke|dankeschön|vielen dank"],
    stillOpen: ["^ja|aber|nicht|noch|falsch|jetzt"],
    forInformation: ["zur info|zur kenntnis|kein handlungsbedarf"],
    request: ["bitte(?! (schön|sehr))", "(kannst|könntest) du|(können|könnten) sie"],
    stop: ["^(bitte |alle )?(stopp|aufhören|hört? auf|schluss)( (jetzt|damit|bitte))?$"],
    failure: ["fehler|fehlgeschlagen|gescheitert|verweigert|zeitüberschreitung"],
    noFailure: ["(keine?n?|ohne|0|nicht)( _)? (fehler|fehlgeschlagen)"],
    counter: ["versuch \\d+( von \\d+)?|\\d+ (versuch|sekunden|minuten)"],
  },
};
