/**
 * How often the simulated model errs. Tests and published figures rest on these rates, so they are
 * fixed: change a check or a ranking, never this table, to move a result.
 */
export const rates = {
  /** What goes wrong with a question, of all questions. At most one applies. */
  trouble: { misread: 0.05, slip: 0.04, doubt: 0.03, objection: 0.04, 'empty-program': 0.01 },
  /** Of solvers, on a question with a misread, a slip or a doubt. */
  solverAffected: 0.65,
  /** Of doubtful solvers. The rest answer with low confidence. */
  abstains: 0.4,
  /** Of verifiers: shares the solvers' misread, or lets their slip pass. */
  verifierAffected: 0.35,
  /** Of warm verifiers: repeats an unfounded objection, which a verifier at 0 always makes. */
  objectsAgain: 0.25,

  /** Of figures: one value is misread alike by solvers, verifiers and the reader. */
  blindSpot: 0.07,
  /** Of solvers: reads that value rightly. */
  seesThrough: 0.15,

  /** What is wrong with an evolved question, of all drafts. At most one applies. */
  flaw: {
    'text-only': 0.04,
    ungrounded: 0.025,
    inconsistent: 0.025,
    'too-easy': 0.035,
    duplicate: 0.035,
  },
  /** Of flawed candidates: the scorer marks it down. The question gate catches it either way. */
  scorerNotices: 0.5,
  /** Of routers: is unsure until it has a caption. */
  unsureRoute: 0.04,

  /** Of questions: the student is never right, or always. On the rest it is right 15% to 85% of the time. */
  student: { easy: { never: 0.05, always: 0.55 }, hard: { never: 0.18, always: 0.14 } },

  /** Of conversations: the first reply is malformed. */
  malformed: 0.012,
  /** Of those, the evolver's aside: so is every repair. */
  beyondRepair: 0.2,
  /** Of solvers and verifiers. */
  callsTool: 0.04,
} as const
