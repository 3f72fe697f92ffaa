import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  screen: {
    readScreen: '读取屏幕',
    takeScreenshot: '截屏',
    saveScreenshot: '将截图保存为 {{path}}',
    saveScreenshotOnDevice: '将截图保存到设备上的 {{path}}',
    tap: '点按 {{target}}',
    tapElement: '点按一个元素',
    longPress: '长按 {{target}}',
    longPressElement: '长按一个元素',
    swipe: '从 {{target}} 滑动到 {{to}}',
    swipeElement: '从一个元素滑动到 {{to}}',
    pressKey: '按 {{key}} 键',
    pressKeyCode: '按键码按键',
    typeText: '输入文本',
    type: '输入 {{count}} 个字符',
    typeInto: '在 {{target}} 中输入 {{count}} 个字符',
    typeIntoElement: '在一个元素中输入 {{count}} 个字符',

    interruptsLabel: '将中断',
    anyAccessibilityService: '任何已开启的无障碍服务',
    toComputerLabel: '保存到本机',
    overwritesLabel: '将覆盖',
    overwrittenFileLoss: '将被覆盖的文件的现有内容。',

    noAnswer: '设备没有响应。',
    expectedDigits: '应为数字',
    expectedFilePath: '应为文件路径',
    notPng: 'localPath：截图是 PNG 格式。文件名请以 .png 结尾。',
    noSuchPanel: 'display：设备没有显示屏 {{display}} 对应的物理屏幕。它有 {{known}}。',
    noImage: 'screencap 未给出图像：{{reason}}。请点亮屏幕，并确认前台应用允许截屏。',
    imageCutShort: '其图像被截断',
    imageTooLarge: '图像为 {{width}}×{{height}}，超过 6400 万像素。',
    imageDamaged: '图像已损坏：{{reason}}。',

    screenshotIsIn: '截图位于 {{path}}',
    screenshotFailedToo: '截屏也失败了：{{reason}}',
    displayNotFocused:
      'uiautomator 只能读取有焦点的显示屏，即 {{focused}}。请按 x 和 y 点按显示屏 {{display}}，或在其上启动应用。',
    coordinatesStillWork: '仍可截屏，并按坐标输入。',
    neverIdle: '屏幕不断变化，uiautomator 已放弃。请暂停视频或动画后重试。',
    noWindow: '没有可读取的窗口。请唤醒并解锁设备后重试。',
    automationBusy: 'Android 结束了 uiautomator；Appium、Maestro 或 UI 测试运行期间就会如此。请先结束它。',
    dumpTimedOut: 'uiautomator 在 {{seconds}} 秒内没有响应。屏幕可能在不断变化，或应用已卡住。',
    dumpCutShort: 'uiautomator 的输出被截断。请重试。',
    noHierarchy: 'uiautomator 未给出界面层级：{{reason}}。',
    rotationNotRestored: 'uiautomator 改变了屏幕锁定的方向，且未能恢复。请在设备上设置。',
    wouldInterrupt: '读取屏幕会中断无障碍服务。',
    callAgainToAsk: '请重新调用，以便询问用户。',

    unknownKey: '应为键码数字，或以下之一：{{names}}。输入字符请用 text',
    asciiOnly: 'Android 的 input 只能输入 ASCII 字符。未触碰任何内容。其他文本请由用户输入，或通过 intent 传给应用',
    refOutOfRange: 'ref：此屏幕有 {{total}} 个元素。',
    refStale:
      '给出 {{ref}} 之后屏幕已改变。未发送任何内容。请调用 adb_ui 获取新的 ref。屏幕不断变化时，请提供 x 和 y。',
    refDisabled: 'ref：{{ref}} 已停用。',
    refNoField: 'ref：{{ref}} 不是文本框。请先点按它，再不带 ref 输入。',
    refBoundsUnknown:
      'ref：{{ref}} 的位置未知：在 Android 13 及更早版本上，uiautomator 不给出最底部控件的位置。请用 adb_screenshot 找到它，再提供 x 和 y。',
    refOffScreen: 'ref：{{ref}} 在屏幕上没有可见区域。请将其滚动到可见处。',
    refUnderElement: 'ref：{{ref}} 被另一个元素遮挡。请滚动，或关闭该元素。未发送任何内容。',
    refUnderKeyboard: 'ref：{{ref}} 被键盘遮挡。请按返回键收起键盘。未发送任何内容。',
    outsideScreen: '{{point}} 在屏幕（{{width}}×{{height}}）之外。',
    displayAmbiguous: 'display：请说明 x 和 y 属于哪个显示屏，因为焦点在显示屏 {{focused}}。',
    fieldNotFocused:
      '已点按该文本框，但它未获得焦点。未输入任何内容。请用 adb_ui 查看。如需在当前焦点处输入，请省略 ref、x 和 y。',
    hostInFront:
      'DroidDeck 运行在本手机上，因此当其宿主、浏览器或未知窗口位于前台时，会拒绝智能体的输入。请用 adb_app launch 将应用切到前台。',
    approvalWaiting: 'DroidDeck 运行在本手机上，因此有请求等待审批时，会拒绝智能体的输入。',
    otherDisplayUnsupported: '在其他显示屏上输入需要 Android 10。',
    inputFailed: 'Android 的 input 失败。{{reason}}',
    injectionForbidden: '设备不允许 adb 发送输入。在小米设备上，请开启“USB 调试（安全设置）”。',
    typingFailed: '其退出码为 {{exitCode}}。部分文本可能已被输入。',
    inputSent: '输入已发送。',
  },
} satisfies Translation<typeof messages>
