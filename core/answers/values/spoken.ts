const NUMBER = String.raw`\d+(?:\.\d+)?`

const phrases: [RegExp, string][] = [
  [/(?<=\d) (?:out of|over|divided by) (?=\d)/g, '/'],
  [/(?<=\d) (?:times|multiplied by|x) (?=\d)/g, ' * '],
  [/(?<=\d) plus (?=\d)/g, ' + '],
  [/(?<=\d) minus (?=\d)/g, ' + -'],
  [/\b(?:negative|minus) (?=\d)/gi, '-'],
  [/(?<=\d) squared\b/g, '^2'],
  [/(?<=\d) cubed\b/g, '^3'],
  [/(?<=\d) and a half\b/g, '\\frac{1}{2}'],
  [
    new RegExp(String.raw`\b(?:the )?(?:square )?(?<!cube )root (?:of )?(${NUMBER})`, 'gi'),
    '\\sqrt{$1}',
  ],
  [/^(\d+)(?:st|nd|rd|th|\^\{?(?:st|nd|rd|th)\}?)$/g, '$1'],
  [/^(angle|triangle) (?=[A-Z]{3}$)/g, '\\$1 '],
  [/^once$/gi, '1'],
  [/^twice$/gi, '2'],
]

/** Arithmetic said in words: "5 out of 8" is a fraction, and its 5 is no answer. */
export const withSigns = (text: string): string =>
  /[a-z]{2}| x /.test(text)
    ? phrases.reduce((result, [phrase, signs]) => result.replace(phrase, signs), text)
    : text
