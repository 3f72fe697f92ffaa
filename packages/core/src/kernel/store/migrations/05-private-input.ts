export const PRIVATE_INPUT = ''
