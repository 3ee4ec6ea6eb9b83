import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { stringify } from 'csv-stringify'
import { tableColumns, type TableExporter } from './exporter'

export const CSV_FILE = 'samples.csv'

export const csv: TableExporter = {
  name: 'csv',
  description: 'A line for each sample, whatever its verdict, for a spreadsheet',
  takes: 'table',
  files: [CSV_FILE],
  write: (rows, folder) =>
    pipeline(
      rows,
      stringify({
        columns: [...tableColumns],
        header: true,
        // Without the mark, Excel reads the file in the machine's own code page.
        bom: true,
        record_delimiter: 'windows',
        // Where the list separator is a semicolon, a bare one would start a cell that we did not escape.
        quoted_string: true,
        escape_formulas: true,
        cast: { boolean: String },
      }),
      createWriteStream(folder.pathOf(CSV_FILE)),
    ),
}
