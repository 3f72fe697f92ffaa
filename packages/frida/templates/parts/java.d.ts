/** Built into Frida 16, and supplied by java-bridge.ts from 17. */
declare const Java: typeof import('frida-java-bridge').default
