/**
 * A copy of what was parsed. A slice of a string keeps all of that string alive, which may be a megabyte of a file.
 * It goes in a list, since structuredClone hands a bare string back as it is.
 */
export function detached<Parsed>(parsed: Parsed): Parsed {
  return structuredClone([parsed] as const)[0]
}
