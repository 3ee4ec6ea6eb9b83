import type Konva from 'konva'
// Only the shapes in use, so that the screen loads less.
import 'konva/lib/shapes/Rect'
import 'konva/lib/shapes/Text'
import { useRef } from 'react'
import { Group, Layer, Rect, Shape, Stage, Text } from 'react-konva/lib/ReactKonvaCore'
import { boxOf, FITTED, regionBetween, zoomAt } from './figure-geometry'
import type { Box, Placement, Point, Size, View } from './figure-geometry'
import { samePlace, type Finding } from './findings'
import { sideLooks, useSpotlight } from './spotlight'
import type { Drawing } from './use-drawing'

export type Pictures = Map<string, ImageBitmap | undefined>

const TAG = 17
const font = { fontFamily: 'Inter, sans-serif', fontSize: 11, fontStyle: '600' }

/** Konva's own Image skips pixels as it shrinks a figure, which breaks up small digits. */
function Picture({ box, picture }: { box: Box; picture: ImageBitmap | undefined }) {
  function draw(context: Konva.Context) {
    context.imageSmoothingQuality = 'medium'
    if (picture) context.drawImage(picture, box.x, box.y, box.width, box.height)
  }
  return <Shape sceneFunc={draw} />
}

function FindingBox(props: { finding: Finding; placements: Placement[]; zoom: number }) {
  const { finding, placements, zoom } = props
  const { findings, lit, select, hover } = useSpotlight()
  const box = boxOf(finding.region, placements)
  if (!box) return null
  const { colour, dash, corner } = sideLooks[finding.side]
  const line = { strokeScaleEnabled: false, fillEnabled: false }
  const width = finding === lit ? 3 : 1.5
  const beside = findings
    .slice(0, finding.number - 1)
    .filter(({ side, region }) => side === finding.side && samePlace(region, finding.region))
  const shift = beside.length * (TAG + 1)
  // Evidence and counter-evidence often share a box, so their numbers take different corners.
  const anchor = {
    counter: { x: box.x + box.width, y: box.y, offsetX: 2 - shift, offsetY: TAG - 2 },
    evidence: { x: box.x, y: box.y, offsetX: TAG - 2 + shift, offsetY: TAG - 2 },
    tool: { x: box.x, y: box.y + box.height, offsetX: TAG - 2 + shift, offsetY: 2 },
    reviewer: { x: box.x + box.width, y: box.y + box.height, offsetX: 2 - shift, offsetY: 2 },
  }[finding.side]
  return (
    <Group
      opacity={lit && finding !== lit ? 0.25 : 1}
      onClick={() => select(finding.number)}
      onMouseEnter={() => hover(finding.number)}
      onMouseLeave={() => hover(null)}
    >
      {/* Only when lit: a tool's marks, and a white edge, can hide a thin digit. */}
      {finding === lit &&
        finding.marks.map((mark, index) => (
          <Rect
            key={index}
            {...boxOf(mark, placements)}
            {...line}
            stroke={colour}
            strokeWidth={1}
          />
        ))}
      {finding === lit && <Rect {...box} {...line} stroke="#ffffffaa" strokeWidth={width + 2} />}
      <Rect
        {...box}
        {...line}
        stroke={colour}
        strokeWidth={width}
        dash={dash}
        opacity={finding.side === 'tool' && finding !== lit ? 0.5 : 1}
        hitStrokeWidth={10}
      />
      <Group {...anchor} scaleX={1 / zoom} scaleY={1 / zoom}>
        <Rect width={TAG} height={TAG} fill={colour} cornerRadius={corner} />
        <Text
          {...font}
          text={String(finding.number)}
          width={TAG}
          height={TAG + 1}
          align="center"
          verticalAlign="middle"
          fill="white"
        />
      </Group>
    </Group>
  )
}

interface Props {
  size: Size
  placements: Placement[]
  pictures: Pictures
  overlays: boolean
  view: View
  drawing: Drawing
  onView: (view: View) => void
}

const pointerOn = ({ target }: Konva.KonvaEventObject<PointerEvent>) =>
  target.getStage()?.getRelativePointerPosition() ?? null

export function FigureCanvas(props: Props) {
  const { size, placements, pictures, overlays, view, drawing, onView } = props
  const { findings } = useSpotlight()
  const pressedAt = useRef<Point | null>(null)

  function onPointerMove(event: Konva.KonvaEventObject<PointerEvent>) {
    const [from, to] = [pressedAt.current, pointerOn(event)]
    const region = drawing.active && from && to && regionBetween(from, to, placements)
    if (region) drawing.shape(region)
  }

  function onPointerUp() {
    if (pressedAt.current) drawing.stop()
    pressedAt.current = null
  }

  function onWheel({ evt, target }: Konva.KonvaEventObject<WheelEvent>) {
    evt.preventDefault()
    const pointer = target.getStage()?.getPointerPosition()
    // A pinch arrives as a wheel with Ctrl, in much smaller steps.
    const speed = evt.ctrlKey ? 0.01 : 0.002
    if (pointer) onView(zoomAt(view, pointer, Math.exp(-evt.deltaY * speed)))
  }

  return (
    <Stage
      {...size}
      x={view.x}
      y={view.y}
      scaleX={view.zoom}
      scaleY={view.zoom}
      draggable={!drawing.active}
      onPointerDown={(event) => {
        pressedAt.current = drawing.active ? pointerOn(event) : null
      }}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerLeave={onPointerUp}
      onDragMove={({ target }) => onView({ ...target.position(), zoom: view.zoom })}
      onWheel={onWheel}
      onDblClick={() => onView(FITTED)}
    >
      <Layer>
        {placements.map(({ hash, scale, ...box }, index) => (
          <Group key={index} listening={false}>
            <Picture box={box} picture={pictures.get(hash)} />
            {placements.length > 1 && (
              <Text {...font} x={box.x} y={box.y - 14} text={`Image ${index + 1}`} fill="#7c828f" />
            )}
          </Group>
        ))}
        {overlays &&
          findings
            .toReversed()
            .map((finding) => (
              <FindingBox
                key={finding.number}
                finding={finding}
                placements={placements}
                zoom={view.zoom}
              />
            ))}
      </Layer>
    </Stage>
  )
}
