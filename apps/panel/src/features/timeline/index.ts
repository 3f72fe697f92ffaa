export { TimelineStrip, useTimelineSwitch } from './timeline-strip.tsx'
