/** PostgreSQL refuses NUL and lone surrogates, which files and models both produce. */
export const storable = (text: string): string => text.toWellFormed().replaceAll('\0', '')
