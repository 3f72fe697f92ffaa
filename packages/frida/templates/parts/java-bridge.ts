import bridge from 'frida-java-bridge'

Object.assign(globalThis, { Java: bridge })
