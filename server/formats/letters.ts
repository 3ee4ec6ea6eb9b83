export const MAX_CHOICES = 26

/** The option that a text names as a bare letter, such as `b`, `(B)` or `B.`; else -1. */
export function indexOfLetter(text: string): number {
  const letter = /^\(?([a-z])[.)]?$/i.exec(text.trim())?.[1]
  return letter ? letter.toUpperCase().charCodeAt(0) - 65 : -1
}

/** Options that only repeat their letters, whose content is in the image or the question. */
export const areOnlyLetters = (choices: readonly string[]): boolean =>
  choices.length > 0 && choices.every((choice, index) => indexOfLetter(choice) === index)
