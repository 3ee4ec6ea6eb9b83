import { limits } from '../limits'

const THOUGHT_ENDS = ['</think>', '</thinking>', '</reasoning>', '◁/think▷']
const THOUGHT_START = /<think>|<thinking>|<reasoning>|◁think▷/
const TURN_MARK = /<\|im_start\|>[a-z]*|<\|(?:im_end|endoftext|eot_id)\|>|<\/s>/g

/** The ending of a reply, without its thinking. A thought that was cut off answers nothing. */
export function visiblePart(reply: string): string {
  const ends = THOUGHT_ENDS.map((tag) =>
    reply.includes(tag) ? reply.lastIndexOf(tag) + tag.length : 0,
  )
  const said = reply
    .slice(Math.max(...ends))
    .split(THOUGHT_START, 1)[0]!
    .trimEnd()
  const lastBox = said.length > limits.replyWindow ? said.lastIndexOf('\\boxed') : -1
  const end = Math.min(said.length, lastBox < 0 ? Infinity : lastBox + limits.replyWindow / 2)
  return said
    .slice(Math.max(0, end - limits.replyWindow), end)
    .replace(TURN_MARK, '\n')
    .replace(/[^\S\n]{2,}|[^\S\n ]/g, ' ')
    .replace(/(?: ?\n)+ ?/g, '\n')
    .trim()
}

/** Without what the reply copies from its prompt, where an example may be boxed. */
export function withoutEcho(reply: string, prompt: string): string {
  const sentencesOf = (text: string) => text.split(/(?<=[.?!:] |\n)/)
  const keyOf = (sentence: string) => sentence.replace(/\s+/g, ' ').trim()
  // A short line such as `\boxed{A}` may be the reply's own.
  const copied = new Set(
    sentencesOf(prompt)
      .filter((sentence) => sentence.length >= 20)
      .map(keyOf),
  )
  const own = visiblePart(prompt.trim() ? reply.replaceAll(prompt.trim(), '\n') : reply)
  return sentencesOf(own)
    .filter((sentence) => !copied.has(keyOf(sentence)))
    .join('')
}
