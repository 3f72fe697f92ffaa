export const ISSUE_STATUS = ''
