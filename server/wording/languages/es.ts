import { anyOf, type Language } from "../language.ts";

const did = `${anyOf("terminad, completad, corregid, arreglad, publicad, enviad, reservad, cread, actualizad, hech")}[oa]s?`;

/** Spanish: common phrases only, and unmeasured. None may be an English word. */
export const es: Language = {
  rules: {
    needsInput: ["por favor( ,)? (confirma|confirme|elige|elija|indica|indique)", "necesito (tu|su|que)", "^dime"],
    blocker: [
      "no puedo (continuar|seguir|avanzar) (hasta|sin)",
      "(espero|esperando) (tu|su) (aprobación|confirmación|respuesta)",
    ],
    signOff: ["algo más", "alguna otra (cosa|pregunta|duda)"],
    offer: ["^(quieres|quiere|te gustaría) que"],
    extra: ["también|además"],
    decision: ["o (que|prefieres|lo|la)|antes|primero|borre|elimine|publique|continúe|envíe"],
    withdrawal: ["ya no hace falta", "olvida la pregunta", "ya lo (encontré|resolví)"],
    done: [`^(todo )?(listo|${did})$`, `(he|hemos|está|están|ha sido|han sido) ${did}`],
    notDone: ["no (he|hemos|está|están|ha|han)|nada|casi"],
    condition: ["si|cuando|en cuanto"],
    unfinished: ["hasta ahora"],
    working: [
      "estoy (en ello|revisando|buscando|trabajando|comprobando)",
      "^(voy a (revisar|buscar|mirar|comprobar)|un momento|déjame)",
    ],
    later: ["mañana|más tarde|cada día"],
    pleasantry: [
      "(muchas )?gracias|de nada|perfecto|entendido|de acuerdo|buen trabajo|adiós|hasta (luego|mañana)|buenas noches",
    ],
    gratitude: ["gracias"],
    stillOpen: ["^sí|pero|ahora|todavía|falta"],
    forInformation: ["para tu información|no hace falta responder"],
    request: ["por favor", "^(puedes|podrías|puede|podría)"],
    stop: ["^(por favor )?(basta|paren|parad|detente|deténganse|para ya)( (ya|todos|ahora))?$"],
    failure: ["falló|fallos?|fallid[oa]|errores|denegado|no (pude|se pudo)"],
    noFailure: ["(sin|ningún|no hay|no hubo|0) (error|errores|fallos?)"],
    counter: ["intento \\d+( de \\d+)?|\\d+ (segundos|minutos)"],
  },
};
