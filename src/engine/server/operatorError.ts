/** Something the operator can put right. The command line prints it without a stack trace. */
export class OperatorError extends Error {}
