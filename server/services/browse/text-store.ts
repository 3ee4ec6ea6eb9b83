import { withRoom } from './column'

const BLOCK_BYTES = 2 ** 20

/** A text for each slot, as UTF-8 outside V8's heap, which would reserve several times its size. */
export class TextStore {
  private readonly blocks: Buffer[] = []
  private used = 0
  /** For each slot its block, start and end. */
  private places: Int32Array = new Int32Array(3 * 1024)

  /** The room of a text that is replaced is not used again. */
  set(slot: number, text: string): void {
    const most = 3 * text.length
    if (this.used + most >= (this.blocks.at(-1)?.length ?? 0)) {
      this.blocks.push(Buffer.allocUnsafe(Math.max(most, BLOCK_BYTES)))
      this.used = 0
    }
    const places = (this.places = withRoom(this.places, 3 * slot + 3))
    places[3 * slot] = this.blocks.length - 1
    places[3 * slot + 1] = this.used
    places[3 * slot + 2] = this.used += this.blocks.at(-1)!.write(text, this.used)
  }

  get(slot: number): string {
    const { blocks, places } = this
    return blocks[places[3 * slot]!]!.toString('utf8', places[3 * slot + 1], places[3 * slot + 2])
  }
}
