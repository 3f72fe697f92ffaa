export const dsh = {
  signInTitle: '登录后即可使用设备',
  signIn:
    '请在运行 DSH 的终端中打开最新的 DroidDeck 链接，或将其粘贴到此处。若终端中没有该链接，请打开 DSH 自己的链接。每个浏览器只需登录一次。',
  link: '登录链接',
  submit: '登录',
  wrongLink: '此链接无效。每个链接只能使用一次，请从终端复制最新的链接。',
}
