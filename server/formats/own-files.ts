/** Each line of a `seeds` or `traces` export starts with its format and this version. */
export const OWN_VERSION = 1
export const SEEDS_FORMAT = 'verievol-seeds'
export const TRACES_FORMAT = 'verievol-traces'
