/**
 * Holds a window for each attempt until its manifest is met, checks what needs the whole run, and
 * gives the verdict.
 */
@NullMarked
package dev.ferry.validator;

import org.jspecify.annotations.NullMarked;
