import { useRouter } from 'next/navigation'
import { useState, type FormEvent } from 'react'
import { idParameter } from '../../samples/sample-filter'
import { Button } from '../../ui/button'
import { Dialog } from '../../ui/dialog'
import { Field } from '../../ui/field'
import { queuePath, type QueueName } from '../queue-address'

interface Props {
  name: QueueName
  onVisit: (id: number) => void
  onClose: () => void
}

export function SearchDialog({ name, onVisit, onClose }: Props) {
  const router = useRouter()
  const [text, setText] = useState(name.filter.search ?? '')
  const id = idParameter.safeParse(/^\s*#?(\d+)\s*$/.exec(text)?.[1]).data

  function search() {
    const filter = { ...name.filter, search: text.trim() || undefined }
    router.push(queuePath({ ...name, filter }))
    onClose()
  }

  function submit(event: FormEvent) {
    event.preventDefault()
    if (id) onVisit(id)
    else search()
  }

  return (
    <Dialog title="Search" onClose={onClose}>
      <form onSubmit={submit} className="space-y-3">
        <Field label="Words, a seed’s id or a sample’s number">
          <input
            autoFocus
            autoComplete="off"
            maxLength={200}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        </Field>
        <div className="flex justify-end gap-1.5">
          {id && <Button onClick={search}>Search for the digits</Button>}
          <Button type="submit" variant="primary">
            {id ? `Open sample ${id}` : 'Narrow this queue'}
          </Button>
        </div>
      </form>
    </Dialog>
  )
}
