/** Imported tools say where they saved a picture, on a machine that the reviewer never sees. */
export const withoutFiles = (summary: string): string =>
  summary.replaceAll(/ saved to .+?\.(?:png|jpe?g)\b/g, '')
