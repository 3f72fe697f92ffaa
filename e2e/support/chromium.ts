/** scripts/test.ts and scripts/on-rig.ts find or fetch the browser, and name it in CHROMIUM_PATH. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM_PATH,
  args: ['--disable-background-networking', '--disable-component-update', '--disable-quic'],
}
