// Draws the picture of the stack in the docs, which the import check compares with the code.
import { readFileSync, writeFileSync } from 'node:fs'
import { PICTURE_FILE, withPicture } from './import-rules/picture.ts'
import { readCoreLayers, STACK_FILE } from './import-rules/stack.ts'

const layers = readCoreLayers(readFileSync(STACK_FILE, 'utf8'))
writeFileSync(PICTURE_FILE, withPicture(readFileSync(PICTURE_FILE, 'utf8'), layers))
