import { useMutation } from '@tanstack/react-query'
import clsx from 'clsx'
import { FolderUp } from 'lucide-react'
import { useEffect, useRef, useState, type ChangeEvent } from 'react'
import { useTRPCClient, type Inputs, type Outputs } from '../shell/api'
import { Button } from '../ui/button'
import { Field, textIn } from '../ui/field'
import { megabytes, plural } from '../ui/format'
import { Notice } from '../ui/notice'
import { ProgressBar } from '../ui/progress-bar'
import { chosenFiles, droppedFiles, type Picked } from './picked-files'
import { sendFiles } from './upload'

export interface Found {
  origin: Inputs['imports']['sources']
  sources: Outputs['imports']['sources']
}

function useUpload(onFound: (found: Found) => void) {
  const { imports } = useTRPCClient()
  const [progress, setProgress] = useState({ files: 0, bytes: 0, sent: 0 })
  const stop = useRef<AbortController>(null)
  useEffect(() => () => stop.current?.abort(), [])

  const mutation = useMutation({
    async mutationFn(picking: Picked[] | Promise<Picked[]>) {
      const { signal } = (stop.current = new AbortController())
      const files = await picking
      if (files.length === 0) throw new Error('There are no files in what was chosen.')
      const size = {
        files: files.length,
        bytes: files.reduce((sum, { file }) => sum + file.size, 0),
      }
      setProgress({ ...size, sent: 0 })
      const { id: upload } = await imports.startUpload.mutate(size)
      try {
        const onSent = (bytes: number) => setProgress((now) => ({ ...now, sent: now.sent + bytes }))
        await sendFiles(files, { upload, signal, onSent })
        onFound({
          origin: { upload },
          sources: await imports.sources.mutate({ upload }, { signal }),
        })
      } catch (error) {
        // The server sweeps up what this misses.
        imports.discardUpload.mutate({ id: upload }).catch(() => {})
        if (!signal.aborted) throw error
      }
    },
  })
  return { ...mutation, progress, cancel: () => stop.current?.abort() }
}

function Chooser({ folder, onFiles }: { folder?: boolean; onFiles: (files: Picked[]) => void }) {
  const input = useRef<HTMLInputElement>(null)
  function onChange({ target }: ChangeEvent<HTMLInputElement>) {
    onFiles(chosenFiles(target.files))
    target.value = ''
  }
  return (
    <>
      <Button onClick={() => input.current?.click()}>
        {folder ? 'Choose a folder' : 'Choose files'}
      </Button>
      <input
        ref={input}
        hidden
        type="file"
        multiple
        onChange={onChange}
        {...(folder && { webkitdirectory: '' })}
      />
    </>
  )
}

export function SourcePicker({ onFound }: { onFound: (found: Found) => void }) {
  const { imports } = useTRPCClient()
  const [dragging, setDragging] = useState(false)
  const upload = useUpload(onFound)
  const lookUp = useMutation({
    async mutationFn(path: string) {
      const { id: upload } = await imports.startUpload.mutate({ files: 0, bytes: 0 })
      try {
        onFound({
          origin: { upload, path },
          sources: await imports.sources.mutate({ upload, path }),
        })
      } catch (error) {
        imports.discardUpload.mutate({ id: upload }).catch(() => {})
        throw error
      }
    },
  })
  const { error } = upload.submittedAt > lookUp.submittedAt ? upload : lookUp

  if (upload.isPending) {
    const { files, bytes, sent } = upload.progress
    return (
      <div className="flex flex-col items-start gap-3">
        <p role="status">
          Uploading {plural(files, 'file')}: {megabytes(sent)} of {megabytes(bytes)}
        </p>
        <ProgressBar label="Upload" done={sent} total={bytes} />
        <Button onClick={upload.cancel}>Cancel</Button>
      </div>
    )
  }
  return (
    <div className="grid grid-cols-[3fr_2fr] gap-x-6 gap-y-3">
      <div
        role="group"
        aria-label="Drop files here"
        onDragOver={(event) => {
          event.preventDefault()
          setDragging(true)
        }}
        onDragLeave={() => setDragging(false)}
        onDrop={(event) => {
          event.preventDefault()
          setDragging(false)
          upload.mutate(droppedFiles(event.dataTransfer))
        }}
        className={clsx(
          'flex flex-col items-center gap-1 rounded-lg border border-dashed px-6 py-6 text-center',
          dragging ? 'border-accent bg-accent/8' : 'border-edge',
        )}
      >
        <FolderUp className="size-6 text-faint" strokeWidth={1.5} />
        <p className="font-medium">Drop a folder or files here</p>
        <p className="text-soft">
          JSON, CSV, TSV or Parquet with images, a zip, the paper’s own files, or an export.
        </p>
        <div className="mt-2 flex gap-2">
          <Chooser folder onFiles={upload.mutate} />
          <Chooser onFiles={upload.mutate} />
        </div>
      </div>
      <form
        className="flex flex-col justify-center gap-2"
        onSubmit={(event) => {
          event.preventDefault()
          lookUp.mutate(textIn(event.currentTarget, 'path'))
        }}
      >
        <Field
          label="Or a path on this machine"
          hint="Best for large sets. For a Hugging Face dataset, write hf:owner/name."
        >
          <input name="path" required spellCheck={false} placeholder="~/data/seeds.jsonl" />
        </Field>
        <Button type="submit" className="self-start" busy={lookUp.isPending}>
          Open path
        </Button>
      </form>
      {error && (
        <div className="col-span-2">
          <Notice tone="bad">{error.message}</Notice>
        </div>
      )}
    </div>
  )
}
