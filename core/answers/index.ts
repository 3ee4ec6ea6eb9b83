export { answerFormat } from './answer-format'
export { agreesWithSupplied, compareAnswers } from './compare'

export { contractKinds, contractKindSchema, contractSchema, hasChecker } from './contract'
export type { Contract, ContractKind } from './contract'
export { evaluate,  } from './evaluate'
export { grade, pairSchema, type Grade,  } from './grade'
export { inferContract } from './infer-contract'
export { readAnswer,  } from './read'
export { extractAnswer } from './replies/final-answer'
export {   reward, rewardRequestSchema } from './reward'

