export const PATROL_MARKS = ''
