const MB = 2 ** 20

/** A line may hold its images as data: URIs. */
export const MAX_ROW_BYTES = 64 * MB
export const MAX_IMAGE_BYTES = 64 * MB
/** A Parquet row group is read whole. */
export const MAX_ROW_GROUP_BYTES = 2048 * MB
export const MAX_NESTING = 64
export const MAX_IMAGES = 64
/** The attempts of one sample, and likewise its reviews. */
export const MAX_HISTORY = 1000
export const MAX_TEXT_LENGTH = 100_000

export const inMegabytes = (bytes: number): string => `${bytes / MB} MB`
