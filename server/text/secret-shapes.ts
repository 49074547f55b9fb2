// Secrets that give themselves away by their shape, wherever they stand.

/** Lengths are floors: vendors lengthen their tokens, and a transcript may cut one short. */
const TOKENS = [
  /gh[pousr]_\w{20}[\w-]*|github_pat_\w{20}\w*/, // GitHub
  /gl(?:pat|ptt|rt|dt|ft|cbt|imt|oas|soat|agent)-[\w-]{20}[\w-]*(?:\.[\da-z]{2}\.?[\da-z]{7})?/, // GitLab
  /(?:xoxe\.)?(?:xox[a-z]|xapp)-\d[\w-]{14}[\w-]*/, // Slack
  /sk-(?:ant|proj|svcacct|admin|live|test|or)-[\w-]{16}[\w-]*/, // Anthropic, OpenAI, OpenRouter
  /(?:sk|xai|pplx)-(?:[a-z]{1,12}-)?(?=[a-z]{0,40}[A-Z\d])[A-Za-z\d_]{20}[\w-]*/, // not "sk-learn-tutorial"
  /[sr]k_(?:live|test|prod)_\w{10}\w*|whsec_[\w+/]{16}[\w+/=]*/, // Stripe
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b/, // AWS
  /AIza[\w-]{30}[\w-]*|GOCSPX-[\w-]{20}[\w-]*|ya29\.[\w.-]{20}[\w.-]*|1\/\/0[\w-]{40}[\w-]*/, // Google
  /(?:npm|hf|gsk|r8|sbp|ntn|lin_api|shp(?:at|ca|pa|ss)|do[opr]_v1)_[A-Za-z\d]{30}\w*/, // npm, Hugging Face and the like
  /pypi-Ag[\w-]{30}[\w-]*|dckr_pat_[\w-]{20}[\w-]*|hv[sb]\.[\w-]{24}[\w-]*/, // PyPI, Docker, Vault
  /AGE-SECRET-KEY-1\w{20}\w*|ops_eyJ[\w+/]{20}[\w+/=-]*/, // age, 1Password
  /SG\.[\w-]{16,32}\.[\w-]{16}[\w-]*/, // SendGrid
  /eyJ[\w-]{13,4096}\.(?:eyJ|e30|\.)[\w-]*(?:\.[\w-]+){0,3}/, // JWT, signed or encrypted
];

/** A token starts a word, so "task-runner" holds no "sk-". A written-out `\n` or `%3D` ends a word too. */
const WORD_START = /(^|[^\w-]|[^\w]-|\\[nrt]|%[\dA-F]{2})/.source;

/** In each, the first group is kept and the rest of the match is the secret. */
export const SECRET_SHAPES = [
  new RegExp(`${WORD_START}(?:${TOKENS.map((token) => token.source).join("|")})`, "g"),
  // Joined to a word, as in an id, a file's name or a branch's, only a beginning that no ordinary name has counts.
  /([-_])(?:gh[pousr][-_][A-Za-z\d]{30}|github_pat_\d\w{20}|glpat-[\w-]{20}|xox[a-z]-\d{6}|sk-(?:ant-[a-z]+\d\d|proj|svcacct)-[\w-]{20}|[sr]k_live_[A-Za-z\d]{20}|AKIA[A-Z\d]{16}|AIzaSy[\w-]{30}|npm_[A-Za-z\d]{36})[\w-]*/g,
  /(\bbot|\b)\d{6,12}:AA[\w-]{30}[\w-]*/g, // Telegram
  /(hooks\.slack\.com\/(?:services|workflows|triggers)\/)[\w/]{20}[\w/]*/gi,
  /(discord(?:app)?\.com\/api\/(?:v\d\d?\/)?webhooks\/)\d{1,24}\/[\w-]{16}[\w-]*/gi,
];

/** Up to its last line, or for a key that was cut short, as far as the base64 goes. */
export const PRIVATE_KEY = new RegExp(
  String.raw`-----BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----` +
    String.raw`(?:(?:(?!-----)[^]){0,16384}-----END [A-Z\d ]{1,48}-----` +
    String.raw`|(?:(?:[\s>]|\\[nr]){0,32}(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,80}|[A-Za-z\d+/=]{16,8192})){0,4096}` +
    String.raw`(?:\r?\n[A-Za-z\d+/=]{1,15}$)?)`,
  "g",
);
