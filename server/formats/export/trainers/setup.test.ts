import { expect, test } from 'vitest'
import { easyr1 } from './easyr1'
import { msSwift } from './ms-swift'
import { setupOf } from './setup'

const setup = setupOf('charts', 'rl', { train: 300, validation: 0 }, (split) => split)
/** Qwen2.5-VL makes one token of 28 by 28 pixels. */
const PIXELS_A_TOKEN = 784

test.each([
  ['easyr1', 'rl', easyr1],
  ['ms-swift', 'rl', msSwift],
  ['ms-swift', 'sft', msSwift],
])(
  '%s %s shrinks a photograph to fit the prompt, where it would drop the row',
  (name, stage, { recipes }) => {
    const script = recipes[stage].starters[`train-${name}.sh`](setup)
    const pixels = Number(/max_pixels[= ](\d+)/.exec(script)[1])
    const tokens = Number(/max_(?:prompt_)?length[= ](\d+)/.exec(script)[1])
    expect(pixels / PIXELS_A_TOKEN).toBeLessThanOrEqual(tokens / 2)
  },
)
