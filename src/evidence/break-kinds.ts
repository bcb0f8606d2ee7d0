/** The function returns nothing or a constant, a condition is forced, a statement is dropped, or an expression is as it was. */
export const BREAK_KINDS = ['nothing', 'constant', 'true', 'false', 'drop', 'revert'] as const;
