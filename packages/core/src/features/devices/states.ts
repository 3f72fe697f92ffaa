import type { ErrorCode } from '../../kernel/error.ts'

interface StateGuide {
  code: ErrorCode
  advice: string
}

const GUIDES: Record<string, StateGuide> = {
  unauthorized: {
    code: 'DEVICE_UNAUTHORIZED',
    advice: 'Unlock the device and accept "Allow USB debugging?". If it does not ask, replug it.',
  },
  authorizing: { code: 'DEVICE_UNAUTHORIZED', advice: "The device is checking this computer's key. Try again." },
  'no permissions': {
    code: 'DEVICE_UNAUTHORIZED',
    advice: 'This user may not open the USB device. Install the udev rules for Android and join the plugdev group.',
  },
  offline: {
    code: 'DEVICE_OFFLINE',
    advice:
      'Wait if it is rebooting. Otherwise replug it, or check its network and that Wireless debugging is on, and reconnect.',
  },
  connecting: { code: 'DEVICE_OFFLINE', advice: 'The connection is being set up. Try again.' },
  unresponsive: { code: 'TIMEOUT', advice: 'It is listed but does not answer. Wake it, and check its cable or Wi-Fi.' },
  unsupported: { code: 'DEVICE_UNSUPPORTED', advice: 'DroidDeck needs Android 7 or later, and this device is older.' },
  disconnected: { code: 'DEVICE_NOT_FOUND', advice: 'adb no longer lists it. Plug it in or connect again.' },
}

/** Why a device in this state cannot be used, and what to do about it. */
export function guideFor(state: string): StateGuide {
  return GUIDES[state] ?? { code: 'DEVICE_OFFLINE', advice: `It is in ${state} mode. Boot it into Android.` }
}
