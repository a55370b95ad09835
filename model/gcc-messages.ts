// How GCC ties an error inside a template to the line that used the template.

/** GCC says this of that line, before the errors that it led to. */
export const TEMPLATE_USE = 'required from here';
/** With this, GCC turns to another function or to another use of a template. */
export const NEW_CONTEXT = /: (?:In|At) /;
