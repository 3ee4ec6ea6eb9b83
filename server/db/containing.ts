/** Matches this text in either case. Prisma would pass its `%` and `_` on as wildcards. */
export const containing = (text: string) =>
  ({ contains: text.replaceAll(/[\\%_]/g, '\\$&'), mode: 'insensitive' }) as const
