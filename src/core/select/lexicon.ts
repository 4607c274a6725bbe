import { stem } from "./words.js";

// What a catalog cannot teach about English: its few hundred sentences make "provide" look as rare as "invoice", and
// never say that a folder is a directory.

/** Words that turn up in requests on any topic. */
const VAGUE = new Set(
  `able accurate across actually all along already always another appreciate around ask assist assistance available away back
  based best better certain come comprehensive consider curious currently detail different easy else even ever every few
  first give given go good great guide help hope important include info information interested interesting kind know least less
  little look lot make many maybe much name necessary next obtain off offer okay one out over particular particularly
  per perform possible preferably provide quite regarding related relevant request right same second see several show
  since specific specifically specified still sure take tell thing think third tool try two type under understand up use
  various via way well wish within wonder yes`.split(/\s+/),
);

/** Everyday synonyms and abbreviations. The verbs that all tools share are in actions.ts. */
const SYNONYMS =
  `image picture photo photograph pic, movie film cinema, song music, email mail inbox, folder directory dir,
  repo repository, doc document, docs documentation, config configuration settings, db database, app application,
  website site webpage, url link, price cost, buy purchase shop, book reserve, job career employment,
  car vehicle automobile, trip travel journey vacation, house home property, place location, meeting appointment event,
  error bug failure, begin start, stop halt cancel, calculate compute calc, convert transform,
  summary summarize summarise overview, analyze analyse analysis analytics, chart graph plot diagram, statistics stats,
  info information, company business firm, customer client, person people, child children kid, doctor physician,
  medicine medication drug, food meal dish, money finance financial, law legal, course class lesson, paper article,
  latest recent newest, near nearby nearest closest, recommend suggest, check verify validate, choose select pick,
  copy duplicate clone, save store, send post, reply respond answer, talk chat conversation, message msg,
  phone telephone, television tv, crypto cryptocurrency, math mathematics, average mean, discount coupon deal, task todo,
  spreadsheet workbook excel, presentation slides, hotel accommodation lodging, flight airline, fix repair,
  build generate, monitor track, learn study, exercise workout fitness, organization organisation org, color colour,
  environment env, login authenticate, invoice bill, ticket issue, pay payment, alert notification notify,
  remind reminder, schedule calendar, employee staff, product item, video clip, audio sound, speech voice,
  forecast predict, weather temperature, route directions, city town, country nation, stock share, restart reboot,
  maximum max, minimum min, amount quantity, review feedback, illness disease, restaurant dining, taxi cab ride,
  enable activate turnon switchon, disable deactivate suspend turnoff switchoff, login signin logon signon,
  logout signout logoff, signup register enroll, user account person, user member, team group, comment feedback remark,
  issue bug, pipeline workflow flow, pipeline build, deploy deployment rollout, label tag, diff compare difference,
  move relocate, undo revert rollback, close resolve dismiss, approve approval review, permission access role,
  secret credential token, log history, field column property, row record entry, usage consumption, status state,
  watch subscribe follow, mute ignore unsubscribe, attach attachment upload, assign assignee owner`
    .split(",")
    .map((group) => group.trim().split(/\s+/));

export const WORDS_WITH_SYNONYMS = SYNONYMS.flat();

const SYNONYMS_OF = new Map<string, string[]>();
for (const group of SYNONYMS.map((words) => words.map(stem))) {
  for (const term of group) {
    SYNONYMS_OF.set(term, [...(SYNONYMS_OF.get(term) ?? []), ...group.filter((other) => other !== term)]);
  }
}

/** Short forms that stand for other words, as people at work type them. */
const ABBREVIATIONS = new Map(
  `pr pull request, mr merge request, ci pipeline workflow, k8s kubernetes, kube kubernetes, gh github, ns namespace,
  dep dependency, vuln vulnerability, cve vulnerability, creds credentials, pw password, pwd password, 2fa factor,
  mfa factor, sso signin, auth authentication, perms permissions, acct account, svc service, vm virtual machine,
  col column, ls list directory, mkdir create directory, rm delete, mv move, cp copy, grep search, dm direct message,
  mtg meeting, cal calendar, appt appointment, ppt presentation, txt text, img image, pkg package, lib library,
  func function, fn function, var variable, param parameter, desc description, prod production, notif notification,
  mem memory, ram memory, ver version, addr address, qty quantity, num number, avg average, txn transaction`
    .split(",")
    .map((entry) => entry.trim().split(/\s+/))
    .map(([short = "", ...long]) => [short, long]),
);

export function isVague(word: string): boolean {
  // Not by stem, which would take "import" for "important".
  const bare = word.replace(/(?:s|ed|ing)$/, "");
  return VAGUE.has(word) || (bare !== word && (VAGUE.has(bare) || VAGUE.has(`${bare}e`)));
}

/** As stems. */
export function synonymsOf(word: string): readonly string[] {
  return SYNONYMS_OF.get(stem(word)) ?? [];
}

export function longFormOf(word: string): string[] {
  return ABBREVIATIONS.get(word) ?? ABBREVIATIONS.get(word.replace(/s$/, "")) ?? [];
}
